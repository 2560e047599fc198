import { expect, test } from "vitest";
import { captionOf } from "../../../src/core/plan/caption";
import { parsePlan } from "../../../src/core/plan/parse";

const [step] = parsePlan("## [~] A\n- [x] a\n- [ ] b\n- PR: #41").steps;
const polled = (name, trouble = null) => ({ seen: { need: { name }, at: 0 }, trouble });

test.each([
  [undefined, "in progress · 1/2 · #41", "busy"],
  [polled("ready to merge"), "in progress · 1/2 · #41 ready to merge", "busy"],
  [polled("ci failed"), "in progress · 1/2 · #41 ci failed", "bad"],
  [polled("draft", { cause: "offline" }), "in progress · 1/2 · #41 draft (2m ago)", "busy"],
])("captions a step whose pull request is %j", (state, text, tone) => {
  expect(captionOf(step, () => state, 120_000)).toEqual({ text, tone });
});
