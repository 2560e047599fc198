import fc from "fast-check";
import { expect, test } from "vitest";
import { reviewCommand } from "../../../src/agents/claude/prompt";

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
