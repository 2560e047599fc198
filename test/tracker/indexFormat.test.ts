// An update keeps the index, so a change to what it holds reaches users only with a new INDEX_FORMAT.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { hashOf, Index } from "../../src/store/cache";
import { Scanner } from "../../src/tracker/scan/scanner";
import { scopeOf } from "../support/configDir";
import { scratchHome } from "../support/scan";

const RECORDINGS = path.join(import.meta.dirname, "../fixtures/recordings");
const AFTER_THE_RECORDINGS = Date.UTC(2027, 0, 1);

/** The index's format, and a hash for each shelf, after reading a recording's transcripts as ended sessions. */
function indexOf(recording) {
  const home = scratchHome();
  fs.cpSync(path.join(RECORDINGS, recording, "projects"), path.join(home.configDir, "projects"), { recursive: true });
  const scope = scopeOf(home, { folders: null, recentDays: null });
  const { sessions, plans } = new Scanner(scope, () => AFTER_THE_RECORDINGS).scan();
  const index = new Index(home.configDir);
  const entries = (shelf, owners) => owners.map(({ id }) => index.get(shelf, id));
  const shelves = {
    headers: entries("headers", sessions),
    digests: entries("digests", sessions),
    verdicts: entries("verdicts", sessions),
    // The rest of a plan's entry is stamps of files.
    plans: entries("plans", plans).map(({ derived }) => derived),
  };
  expect(shelves.digests[0]).toBeDefined();
  const hashes = Object.entries(shelves).map(([shelf, all]) => `${shelf} ${hashOf(JSON.stringify(all)).slice(0, 8)}`);
  return { format: fs.readdirSync(path.join(home.configDir, "waypoint/cache/index"))[0], hashes: hashes.join(", ") };
}

test("what the index holds of the recordings changes only with INDEX_FORMAT", () => {
  const indexes = fs.readdirSync(RECORDINGS).map((recording) => ({ recording, ...indexOf(recording) }));
  expect(
    Object.fromEntries(indexes.map(({ recording, hashes }) => [recording, hashes])),
    "Raise INDEX_FORMAT in src/store/cache.ts, and then update this snapshot with vitest -u",
  ).toMatchSnapshot(`format ${indexes[0].format}`);
});
