import fc from "fast-check";
import { expect, test } from "vitest";
import { chooseLayout, findFolds, type Part, partsOf, STEP_PARTS, stepLines } from "../../webview/fold";
import { step } from "./views";

const STATUSES = { x: "done", "-": "skipped", "~": "active", o: "pending" } as const;

/** Folds steps written as signs, of which `~` is the current one. */
function fold(signs: string, level: Part[]) {
  const steps = [...signs].map((sign, at) => step(at + 1, "", STATUSES[sign], { current: sign === "~" }));
  return stepLines(steps, level)
    .map((line) => (line.kind === "step" ? line.step.label : `${line.steps.length} ${line.kind}`))
    .join(", ");
}

test.each<[string, Part[], string]>([
  ["xx~oo", ["items"], "WP1, WP2, WP3, WP4, WP5"],
  ["x-~xo", ["finishedSteps"], "2 done, WP3, WP4, WP5"],
  ["x~o", ["finishedSteps", "otherSteps", "nextSteps"], "WP1, WP2, WP3"],
  ["xx~oo", ["finishedSteps", "otherSteps", "nextSteps"], "2 done, WP3, 2 more"],
  ["xxo~o", ["finishedSteps", "otherSteps", "nextSteps"], "2 done, WP4, 2 more"],
  ["xx~ooooo", ["otherSteps"], "WP1, WP2, WP3, WP4, WP5, WP6, 2 more"],
  ["xx~oo", ["steps"], "WP3"],
  ["xxx", STEP_PARTS, "3 done"],
])("%s with %s folded reads %s", (signs, level, lines) => {
  expect(fold(signs, level)).toBe(lines);
});

test("the current step shows at every fold", () => {
  const run = fc.string({ unit: fc.constantFrom("x", "-", "o") });
  fc.assert(
    fc.property(run, run, fc.subarray(STEP_PARTS), (before, after, level) => {
      expect(fold(`${before}~${after}`, level).split(", ")).toContain(`WP${before.length + 1}`);
    }),
  );
});

test.each([
  ["auto", 239, 800, "compact"],
  ["auto", 240, 800, "sidebar"],
  ["auto", 499, 240, "sidebar"],
  ["auto", 499, 239, "compact"],
  ["auto", 500, 200, "wide"],
  ["auto", 600, 900, "sidebar"],
  ["compact", 900, 200, "compact"],
] as const)("the setting %s at %i by %i gives %s", (setting, width, height, layout) => {
  expect(chooseLayout(setting, { width, height })).toBe(layout);
});

/** What stays folded, when each open part adds its height to 50 px of headings. */
function foldedIn(room: number, heights: Partial<Record<Part, number>>) {
  const search = findFolds(partsOf([]), [], room);
  let next = search.next();
  while (!next.done) {
    const open = partsOf([]).filter((part) => !next.value.includes(part));
    const top = open.includes("waitText") ? (heights.waitText ?? 0) : 0;
    next = search.next({ top, whole: open.reduce((sum, part) => sum + (heights[part] ?? 0), 50) });
  }
  return next.value.filter((part) => part in heights);
}

test.each([
  [1000, []],
  [300, ["checks"]],
  [200, ["checks", "changes"]],
  [60, ["steps", "checks", "changes"]],
  [30, ["waitText", "steps", "checks", "changes"]],
])("in %i px, only %j fold", (room, folded) => {
  expect(foldedIn(room, { waitText: 40, steps: 100, checks: 600, changes: 100 })).toEqual(folded);
});
