import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { eventsAt, Tail } from "../../../src/agents/claude/tail";
import { commandTextOf } from "../../../src/core/session/origins";
import { tool } from "../../support/transcript";

const FAILED = `${"a line of the log\n".repeat(5000)}Tests: 2 failed, 2 total\n`;

test.each([
  ["s.jsonl", "s/tool-results/out.txt", false, "failed"],
  ["s/subagents/agent-a.jsonl", "s/tool-results/out.txt", false, "failed"],
  ["s.jsonl", "other/tool-results/out.txt", false, "unknown"],
  ["s.jsonl", "s/tool-results/out.txt", true, "unknown"],
])("%s, whose long output is %s (a link: %s), reads as %s", (transcript, output, isLink, outcome) => {
  const folder = mkdtempSync(join(tmpdir(), "waypoint-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [path, persistedOutputPath] = [join(folder, transcript), join(folder, output)];
  for (const file of [path, persistedOutputPath]) mkdirSync(dirname(file), { recursive: true });
  writeFileSync(isLink ? join(folder, "target") : persistedOutputPath, FAILED);
  if (isLink) symlinkSync(join(folder, "target"), persistedOutputPath);
  const entries = tool("Bash", { command: "npm test; echo" }, "<persisted-output>\nPreview", { persistedOutputPath });
  writeFileSync(path, entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
  const { work } = new Tail(path).read(() => false).transcript.log;
  expect(work).toMatchObject([{ checks: [{ outcome }] }]);
  expect(commandTextOf(work[0], eventsAt).output.includes("2 failed")).toBe(outcome === "failed");
});
