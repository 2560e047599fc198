// Where what is claimed of a plan and the work that was seen disagree.

import { isIncidental, spelled } from "../../base/fileKinds";
import type { Finding } from "../../base/finding";
import { listed, quote } from "../../base/finding";
import { isSamePath, isWithin, relativeTo } from "../../base/paths";
import { type Check, outcomeOf } from "../../checks/check";
import { type Plan, shortName } from "../../plan/plan";
import { isUntouched } from "../evidence/ending";
import { asWritten } from "../evidence/files";
import { guessOf } from "../evidence/guess";
import type { EvidenceLog } from "../evidence/log";
import { type IndexedStep, isForeseen } from "../evidence/stepIndex";
import type { TrackedPlan, TrackedStep } from "../tracked";

/** Work has moved on from a step once later steps have this many pieces of evidence. */
const MOVED_ON = 3;
/** Stray files are many when there are this many, and they are a third of all. */
const MANY_STRAYS = 5;

interface FindingInputs {
  plan: Pick<TrackedPlan, "id" | "cwd" | "path" | "steps" | "finished" | "inferred">;
  parsed: Plan;
  log: EvidenceLog;
  /** Whether the step was still open when Waypoint began to see the work. */
  wasOpen(step: TrackedStep): boolean;
}

const unchanged = ({ files }: IndexedStep, { lines }: Plan): string =>
  `No change to ${listed(files.map((name) => asWritten(name, lines)))}`;

type StepRule = (
  step: TrackedStep,
  indexed: IndexedStep,
  facts: FindingInputs,
) => [claim: string, proof: string] | false;

const STEP_RULES: Record<string, StepRule> = {
  "done-without-change": (step, indexed, { parsed, log, wasOpen }) =>
    indexed.step.status === "done" &&
    wasOpen(step) &&
    log.work.length > 0 &&
    isUntouched(indexed, log) && ["is marked done, but none of its files was changed", unchanged(indexed, parsed)],
  "marker-behind": (step, indexed, { plan, log }) => {
    const isKept = indexed.step.status === "active" || (!plan.inferred && step.basis === "guessed");
    const since = log.evidence.slice(log.evidence.findLastIndex((piece) => piece.step === indexed) + 1);
    const later = since.filter((piece) => piece.step.index > indexed.index && piece.work.at > (step.since ?? 0));
    const now = later.at(-1)?.step.step;
    return (
      isKept &&
      now !== undefined &&
      later.length >= MOVED_ON &&
      guessOf(indexed, log) === "done" && [
        "is not marked done, but work has moved on",
        `Its work is there, and the latest serves “${now.title}”`,
      ]
    );
  },
  "reported-without-work": (step, indexed, { plan, parsed, log }) =>
    plan.finished &&
    step.basis === "guessed" &&
    log.passedOver.includes(indexed) && [
      "shows no work, but the rest of the plan is done",
      isUntouched(indexed, log) ? unchanged(indexed, parsed) : "No edit of its files matches its text",
    ],
};

function stepFindings(facts: FindingInputs): Finding[] {
  const { id, steps } = facts.plan;
  return steps.flatMap((step, index) =>
    Object.entries(STEP_RULES).flatMap(([code, rule]): Finding[] => {
      const indexed = facts.log.steps[index];
      const [claim, proof] = (indexed && rule(step, indexed, facts)) || [];
      if (proof === undefined) return [];
      const message = `${shortName(step, steps)} ${claim}`;
      return [{ code, key: `${code} ${id} ${step.id}`, message, proof, show: { kind: "step", line: step.line } }];
    }),
  );
}

/** When a runner that also lints or checks types fails, it may be for those. */
const isTestWithOutcome = ({ kinds, outcome }: Check): boolean =>
  kinds.includes("test") &&
  (outcome === "passed" || (outcome === "failed" && !kinds.includes("lint") && !kinds.includes("types")));

function failedTest({ plan, log: { work, report } }: FindingInputs): Finding[] {
  const last = work.findLast((one) => one.kind === "command" && one.checks.some(isTestWithOutcome));
  if (report === null || last?.kind !== "command" || outcomeOf(last.checks.filter(isTestWithOutcome)) !== "failed")
    return [];
  return [
    {
      code: "reported-with-failing-test",
      key: `reported-with-failing-test ${plan.id} ${last.at}`,
      message: "The work has ended, but the last test command failed",
      proof: quote(last.text),
      show: { kind: "session", id: last.session },
    },
  ];
}

function strayFiles({ plan: { id, cwd, path: own }, parsed, log }: FindingInputs): Finding[] {
  const edited = new Set(log.work.flatMap((work) => (work.kind === "edit" ? work.path : [])));
  const counted = [...edited]
    .filter((path) => isWithin(path, cwd) && !isSamePath(path, own))
    .filter((path) => !isIncidental(spelled(relativeTo(cwd, path))));
  const served = new Set(log.evidence.flatMap(({ work }) => (work.kind === "edit" ? work.path : [])));
  const paths = counted.filter((path) => !served.has(path) && !isForeseen(spelled(path), parsed));
  // Where most steps name no file, every edited file would look stray.
  const namesFiles = 2 * log.steps.filter(({ files }) => files.length > 0).length > log.steps.length;
  if (!namesFiles || paths.length < MANY_STRAYS || 3 * paths.length < counted.length) return [];
  return [
    {
      code: "stray-files",
      key: `stray-files ${id}`,
      message: `${paths.length} edited files belong to no step`,
      proof: listed(paths.map((path) => relativeTo(cwd, path))),
      show: { kind: "files", paths },
    },
  ];
}

export const workFindings = (facts: FindingInputs): Finding[] => [
  ...stepFindings(facts),
  ...failedTest(facts),
  ...strayFiles(facts),
];
