import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { pasteOf, reviewCommand } from "../../../src/agents/claude/prompt";

test("any path arrives whole, with nothing in it that Claude Code or a terminal acts on", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("!`ls`", " @a", "$1", "\x1b[201~\r", "\\", "  "),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const path = pieces.join("");
      const argument = reviewCommand({ path, onDisk: true }).line.replace("/waypoint:review ", "");
      expect(JSON.parse(argument)).toBe(path);
      expect(argument).not.toMatch(/[`!@$\p{Cc}]/u);
    }),
  );
});

test("a file that no longer holds the plan is not named", () => {
  expect(reviewCommand({ path: "/plans/a.md", onDisk: false }).line).toBe("/waypoint:review ");
});

test.skipIf(process.platform === "win32").each([
  ["", "Please look:\necho ran"],
  ["", "# A heading\necho ran"],
  ["", "; echo ran"],
  ["echo", "`echo ran`\necho ran"],
])("a shell runs nothing of the draft %j with a paste of %j", (draft, text) => {
  const pasted = pasteOf(text).slice("\x1b[200~".length, -"\x1b[201~".length);
  const { stdout, stderr } = spawnSync("bash", ["-c", 'eval "$0"', draft + pasted], { encoding: "utf8" });
  expect(stdout).toBe("");
  expect(stderr).toContain("eval");
});
