import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { candidatesOf } from "../../src/tracker/scan/candidates";
import { planText, scratchHome } from "../support/scan";

function writePlan(path, title, changedAt) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, planText(title, "x Core"));
  utimesSync(path, changedAt, changedAt);
  return path;
}

test("offers each readable plan once: the repository's, newest first, and then Claude Code's", () => {
  const home = scratchHome();
  const older = writePlan(join(home.workspace, "plans/a.md"), "Older", 1000);
  const newer = writePlan(join(home.workspace, "plans/b.md"), "Newer", 2000);
  const both = writePlan(join(home.configDir, "plans/c.md"), "In both", 500);
  writePlan(join(home.configDir, "plans/d.md"), "Claude Code's", 3000);

  const offered = candidatesOf(home.configDir, [older, newer, older, both, join(home.workspace, "gone.md")]);
  expect(offered.map(({ title }) => title)).toEqual(["Newer", "Older", "In both", "Claude Code's"]);
});
