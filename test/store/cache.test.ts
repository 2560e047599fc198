import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { DAY } from "../../src/core/base/time";
import { Index } from "../../src/store/cache";
import { scratchHome } from "../support/scan";

test("an entry counts only while its stamp is the same", () => {
  const index = new Index(scratchHome().configDir);
  expect(index.remember("headers", "a", "old", () => 1)).toBe(1);
  expect(index.remember("headers", "a", "old", () => 2)).toBe(1);
  expect(index.remember("headers", "a", "new", () => 3)).toBe(3);
  expect([index.get("headers", "a", "old"), index.get("headers", "a")]).toEqual([undefined, 3]);
});

test("another format's index goes a week after its last use, however long ago it began", () => {
  const { configDir } = scratchHome();
  const formats = path.join(configDir, "waypoint/cache/index");
  const index = new Index(configDir);
  index.put("headers", "a", "", 1);
  const [own] = fs.readdirSync(formats);
  for (const name of ["abandoned", "in use"]) fs.mkdirSync(path.join(formats, name));
  const then = new Date(Date.now() - 8 * DAY);
  for (const name of [own, "abandoned"]) fs.utimesSync(path.join(formats, name), then, then);
  index.removeOtherFormats();
  expect(fs.readdirSync(formats).sort()).toEqual([own, "in use"]);
});
