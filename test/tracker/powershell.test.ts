import { expect, test } from "vitest";
import { carrying } from "../support/carrying";
import * as t from "../support/transcript";

const ALL = ["src/bucket.ts", "src/clock.ts", "src/index.ts", "src/middleware.ts", "docs/limits.md"];
const powershell = (command, stdout = "") => t.tool("PowerShell", { command }, stdout, { stdout });

test("a pull request that PowerShell creates is the session's", () => {
  const { session, window } = carrying();
  const url = "https://github.com/acme/api/pull/4";
  session.add(powershell("git push; if ($?) { & gh pr create `\n --body @'\nIt's done\n'@ }", url));
  expect(window.snapshot().sessions[0].pulls).toMatchObject([{ url }]);
});

test("a file that a cmdlet writes counts for its step, however long its text", () => {
  const { session, edit, codes } = carrying();
  session.add(edit(...ALL.slice(0, 4)), powershell("Get-Content docs\\limits.md"), t.reply("All done."));
  expect(codes()).toEqual(["reported-without-work"]);
  const write = powershell(`@'\n${"It's limited.\n".repeat(50)}'@ | Set-Content docs\\limits.md`);
  session.add(t.prompt("And the docs?"), write, t.reply("All done."));
  expect(codes()).toEqual([]);
});

test("a failed test is noticed inside a block", () => {
  const { session, edit, codes } = carrying();
  const tests = powershell("cd C:\\api; if ($?) { npm.cmd test | Select-Object -Last 5 }", "Tests: 2 failed");
  session.add(edit(...ALL), tests, t.reply("All done."));
  expect(codes()).toEqual(["reported-with-failing-test"]);
});

test("a commit's subject is read from a here-string", () => {
  const { session, edit, statuses } = carrying();
  session.add(edit("src/bucket.ts"));
  session.add(
    powershell("git commit -m @'\r\nfeat: token bucket\r\n\r\nIt's refilled.\r\n'@"),
    edit("src/middleware.ts"),
  );
  expect(statuses()).toBe("done active pending pending");
});
