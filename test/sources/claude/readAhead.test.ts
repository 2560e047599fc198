import { expect, test } from "vitest";
import { readAhead } from "../../../src/sources/claude/readAhead";
import { Cache } from "../../../src/sources/store/cache";
import { planText, scratchHome, statusIn } from "../../support/survey";
import * as t from "../../support/transcript";

function history(count) {
  const home = scratchHome();
  const files = Array.from({ length: count }, (_, index) => {
    const text = planText(`Plan ${index}`, "x One", "~ Two");
    const { id, transcript } = home.session().add(t.prompt("Plan"), t.approval(text, null));
    return { session: id, path: transcript };
  });
  const cache = new Cache(home.configDir, "test", "sessions");
  return {
    home,
    files,
    read: (some) => readAhead({ configDir: home.configDir, build: "test", files: some }),
    cached: () => files.flatMap(({ session }, index) => (cache.get(session) ? index : [])),
  };
}

test("what was read ahead gives the same answer as a read with no cache", () => {
  const { home, files, read, cached } = history(3);
  read(files);
  expect(cached()).toEqual([0, 1, 2]);
  const status = statusIn(home);
  expect(status.plans).toHaveLength(3);
  expect(status).toEqual(statusIn(home, { build: null }));
});

test.each([
  [4, [0, 1, 2, 3, 4, 5, 6, 7]],
  [5, [1, 2, 3, 4, 5, 6, 7]],
])("it reads from the far end, and after %i that were read already it has %j", (alreadyRead, expected) => {
  const { files, read, cached } = history(8);
  read(files.slice(1, 1 + alreadyRead));
  read(files);
  expect(cached()).toEqual(expected);
});
