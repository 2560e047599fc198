import path from "node:path";
import { expect, test } from "vitest";
import { waypoint } from "../support/cli";
import { put } from "../support/configDir";
import { scratchHome } from "../support/scan";
import * as t from "../support/transcript";

const statusIn = async (home) => (await waypoint(home, ["companion", "status"])).stdout;

test("status judges Claude Code by the last session, and by its process before its transcript", async () => {
  const home = scratchHome();
  expect(await statusIn(home)).toMatch(/not installed\.\nNo recent session.*\nSize limit: 10000\. Gate: off\./);
  home.session().add(t.prompt("First"));
  const last = home.session({ version: "2.1.99" }).add(t.prompt("Second"));
  expect(await statusIn(home)).toContain("2.1.99 is too old");
  last.live("idle", { version: "2.1.287" });
  expect(await statusIn(home)).toContain("2.1.287 is new enough");
});

test("a refusal and a wrong verb are one sentence each, with exit code 2", async () => {
  const home = scratchHome();
  put(path.join(home.configDir, "skills", "waypoint", "SKILL.md"), "mine");
  const outcome = (ending) => ({ code: 2, stdout: "", stderr: expect.stringMatching(ending) });
  expect(await waypoint(home, ["companion", "remove"])).toEqual(outcome(/left as it is\.\n$/));
  expect(await waypoint(home, ["companion", "add"])).toEqual(outcome(/or "status"\.\n$/));
});
