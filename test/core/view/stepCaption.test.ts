import { expect, test } from "vitest";
import { parsePlan } from "../../../src/core/plan/parse";
import { basisOf, captionOf, openItemsOf } from "../../../src/core/view/stepCaption";

const [step] = parsePlan("## [~] A\n- [x] a\n- [ ] b\n- PR: #41").steps;
const polled = (name, problem = null) => ({ seen: { need: { name }, at: 0 }, problem });

test.each([
  [undefined, "in progress · 1/2 · #41", "busy"],
  [polled("ready to merge"), "in progress · 1/2 · #41 ready to merge", "busy"],
  [polled("ci failed"), "in progress · 1/2 · #41 CI failed", "bad"],
  [polled("draft", { cause: "offline" }), "in progress · 1/2 · #41 draft (2m ago)", "busy"],
])("captions a step whose pull request is %j", (state, text, tone) => {
  expect(captionOf(step, () => state, 120_000)).toEqual({ text, tone });
});

test.each([
  ["## [ ] A", "Declared by its marker."],
  ["## Step 1: A\n- [x] a\n## Step 2: B", /^Guessed to be a step from numbered headings.*declared in the plan/],
  ["## Step 1: A\n## Step 2: B", /^Guessed.*no sign of a status/],
])("gives the basis of the first step of %j", (text, basis) => {
  const plan = parsePlan(text);
  expect(basisOf(plan, plan.steps[0])).toMatch(basis);
});

test("lists eight open items and counts the rest", () => {
  const [long] = parsePlan(`## [~] A\n- [x] ticked\n${"- [ ] open\n".repeat(10)}`).steps;
  expect(openItemsOf(long)).toEqual([...Array(8).fill("[ ] open"), "and 2 more"]);
});
