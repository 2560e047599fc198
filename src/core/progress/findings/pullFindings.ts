// Where a step's status and its pull request disagree. These are found apart from the rest, since only the editor's thread polls.

import type { Finding } from "../../base/finding";
import { isSettled, shortName } from "../../plan/plan";
import { type PullRef, pullKey, pullLabel } from "../../pulls/reference";
import { type NeedName, needLabel, type PullState } from "../../pulls/state";
import type { TrackedPlan, TrackedStep } from "../tracked";

interface Rule {
  code: string;
  need: NeedName;
  /** `needs` are those of all the step's pull requests, undefined for one that was not polled. */
  applies(step: TrackedStep, needs: readonly (NeedName | undefined)[], plan: TrackedPlan): boolean;
  words: [claim: string, fact: string];
}

const isMarkedDone = ({ status, basis }: TrackedStep): boolean => status === "done" && basis === "declared";

const RULES: readonly Rule[] = [
  { code: "done-with-failing-ci", need: "ci failed", applies: isMarkedDone, words: ["is marked done", "fails CI"] },
  {
    code: "done-with-closed-pull",
    need: "closed",
    // A pull request that was closed in favour of another is no contradiction.
    applies: (step, needs) => isMarkedDone(step) && needs.every((need) => need === "closed"),
    words: ["is marked done", "was closed unmerged"],
  },
  {
    code: "merged-but-open",
    need: "merged",
    applies: (step, needs, { inferred }) =>
      !isSettled(step) &&
      (!inferred || step.basis === "declared") &&
      needs.every((need) => need === "merged" || need === "closed"),
    words: ["is not marked done", "is merged"],
  },
];

export function pullFindings(plan: TrackedPlan, stateOf: (pull: PullRef) => PullState | undefined): Finding[] {
  if (plan.pulls.length === 0) return [];
  return plan.steps.flatMap((step) => {
    // A pull request whose step is only a guess is no ground for a finding.
    const pulls = plan.pulls.filter((tie) => tie.step === step.line && !tie.guessed).map(({ pull }) => pull);
    const needs = pulls.map((pull) => stateOf(pull)?.seen?.need.name);
    return RULES.flatMap(({ code, need, applies, words: [claim, fact] }): Finding[] => {
      const pull = pulls[needs.indexOf(need)];
      const seen = pull && stateOf(pull)?.seen;
      if (!pull || !seen || !applies(step, needs, plan)) return [];
      const details = seen.need.details.map(({ text }) => text).join(", ");
      return [
        {
          code,
          key: `${code} ${plan.id} ${step.id} ${pullKey(pull)}`,
          message: `${shortName(step, plan.steps)} ${claim}, but ${pullLabel(pull)} ${fact}`,
          proof: `${seen.title}: ${needLabel(need)}${details && ` (${details})`}`,
          show: { kind: "url", url: pull.url },
        },
      ];
    });
  });
}
