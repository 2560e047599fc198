import path from "node:path";
import { watch } from "chokidar";
import { expect, onTestFinished, test } from "vitest";
import { watchOptionsOn } from "../../src/system/watcher";
import { scratchHome } from "../support/scan";

test.each([
  ["win32", true],
  ["darwin", false],
  ["linux", false],
])("on %s, chokidar polls: %s", (platform, polls) => {
  const watcher = watch(path.join(scratchHome().workspace, "plan.md"), watchOptionsOn(platform));
  onTestFinished(() => watcher.close());
  expect(watcher.options.backendStrategy === "polling").toBe(polls);
});
