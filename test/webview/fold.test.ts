import fc from "fast-check";
import { expect, test } from "vitest";
import { FOLDS, type Fold, stepLines } from "../../webview/fold";
import { chooseLayout } from "../../webview/layout";
import { step } from "./views";

const STATUSES = { x: "done", "-": "skipped", "~": "active", o: "pending" } as const;

/** Folds steps written as signs, of which `~` is the current one. */
function fold(signs: string, level: Fold) {
  const steps = [...signs].map((sign, at) => step(at + 1, "", STATUSES[sign], { current: sign === "~" }));
  return stepLines(steps, level)
    .map((line) => (line.kind === "step" ? line.step.label : `${line.steps.length} ${line.kind}`))
    .join(", ");
}

test.each<[string, Fold, string]>([
  ["xx~oo", "items", "WP1, WP2, WP3, WP4, WP5"],
  ["x-~xo", "finishedSteps", "2 done, WP3, WP4, WP5"],
  ["x~o", "otherSteps", "WP1, WP2, WP3"],
  ["xx~oo", "otherSteps", "2 done, WP3, 2 more"],
  ["xxo~o", "otherSteps", "2 done, WP4, 2 more"],
  ["xx~oo", "steps", "WP3"],
  ["xxx", "waits", "3 done"],
])("%s with %s folded reads %s", (signs, level, lines) => {
  expect(fold(signs, level)).toBe(lines);
});

test("the current step shows at every fold", () => {
  const run = fc.string({ unit: fc.constantFrom("x", "-", "o") });
  fc.assert(
    fc.property(run, run, fc.constantFrom(...FOLDS), (before, after, level) => {
      expect(fold(`${before}~${after}`, level).split(", ")).toContain(`WP${before.length + 1}`);
    }),
  );
});

test.each([
  ["auto", 239, 800, "compact"],
  ["auto", 240, 800, "sidebar"],
  ["auto", 499, 200, "sidebar"],
  ["auto", 500, 200, "wide"],
  ["auto", 600, 900, "sidebar"],
  ["compact", 900, 200, "compact"],
] as const)("the setting %s at %i by %i gives %s", (setting, width, height, layout) => {
  expect(chooseLayout(setting, { width, height })).toBe(layout);
});
