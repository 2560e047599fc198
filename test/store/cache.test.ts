import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { DAY } from "../../src/core/time";
import { Cache } from "../../src/store/cache";
import { scratchHome } from "../support/scan";

test("another build's cache goes a week after its last use, however long ago it began", () => {
  const { configDir } = scratchHome();
  const [abandoned, inUse, own] = ["abandoned", "inUse", "own"].map((build) => {
    const cache = new Cache(configDir, build, "sessions");
    cache.put("key", 1);
    const then = new Date(Date.now() - 8 * DAY);
    fs.utimesSync(path.join(configDir, "waypoint/cache/builds", build), then, then);
    return cache;
  });
  const now = new Date();
  fs.utimesSync(path.join(configDir, "waypoint/cache/builds/inUse"), now, now);
  own.keepOnly(["key"]);
  expect([abandoned, inUse, own].map((cache) => cache.get("key"))).toEqual([undefined, 1, 1]);
  inUse.keepOnly(["key"]);
  expect(own.get("key")).toBe(1);
});
