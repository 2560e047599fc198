import { expect, test } from "vitest";
import { parsePlan } from "../../src/core/plan/parse";
import { editorSteps } from "../../src/core/view/editorSteps";
import { statusCaption } from "../../src/core/view/stepCaption";
import { carrying, UNMARKED } from "../support/carrying";

function inEditor(text) {
  const { session, edit, plan, window } = carrying();
  session.add(edit("src/bucket.ts", "src/clock.ts", "src/index.ts", "src/middleware.ts"));
  window.scanner.writes.choose({ kind: "correct", plan: plan().id, step: "3", status: "skipped", at: 0 });
  const { steps, current } = editorSteps(parsePlan(text).steps, plan());
  return steps.map((step) => `${step === current ? ">" : ""}${statusCaption(step)}`);
}

test("the editor has the panel's statuses and current step, also with a step that is not saved yet", () => {
  expect(inEditor(UNMARKED.replace("### 1.", "### 0. Pick a library\n\n### 1."))).toEqual([
    "pending",
    "probably done",
    ">probably in progress",
    "skipped",
    "pending",
  ]);
});

test("a status that is not saved yet wins over a guess", () => {
  expect(inEditor(UNMARKED.replace("rollout", "rollout (done)"))).toEqual([
    "probably done",
    "done",
    "skipped",
    ">pending",
  ]);
});
