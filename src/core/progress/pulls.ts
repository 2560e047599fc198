// Which pull requests belong to a session, and which to a plan and its steps.
import { parsePlanOnce } from "../plan/parse";
import { currentStep, type Plan, type Step } from "../plan/plan";
import type { PullAction } from "../pulls/action";
import { type PullRef, parsePullUrl, pullKey, uniquePulls } from "../pulls/reference";
import { resolveMention } from "../pulls/remote";
import { type Choice, choicesOf } from "./choice";
import type { EvidenceLog } from "./evidence/log";
import { covers, type PlanHistory } from "./history";
import type { PlanRecord, StatusChange } from "./record";
import type { PlanSources } from "./sources";
import { lastStatusChange } from "./statusChanges";
import { type IdentifiedStep, identify, type KnownStep } from "./stepIdentity";
import type { TrackedPlan } from "./tracked";

const withPulls = <Entry extends { url: string }>(entries: readonly Entry[]): (Entry & { pull: PullRef })[] =>
  entries.flatMap((entry) => {
    const pull = parsePullUrl(entry.url);
    return pull === null ? [] : [{ ...entry, pull }];
  });

export const untrackedKeys = (choices: readonly Choice[]): string[] =>
  withPulls(choicesOf(choices, "untrackPull")).map(({ pull }) => pullKey(pull));

export const trackingTimes = (choices: readonly Choice[]): Record<string, number> =>
  Object.fromEntries(withPulls(choicesOf(choices, "trackPull")).map(({ pull, at }) => [pullKey(pull), at]));

function withoutUntracked<Entry extends { pull: PullRef }>(
  entries: readonly Entry[],
  choices: readonly Choice[],
): Entry[] {
  const untracked = untrackedKeys(choices);
  return entries.filter(({ pull }) => !untracked.includes(pullKey(pull)));
}

function allPullActions(
  ids: readonly (string | null)[],
  logged: readonly PullAction[],
  choices: readonly Choice[],
): PullAction[] {
  const chosen = withPulls(choicesOf(choices, "trackPull").filter((choice) => ids.includes(choice.session)));
  return [...logged, ...chosen.map(({ pull, at }): PullAction => ({ pull, kind: "changed", at }))];
}

export function sessionPulls(
  ids: readonly string[],
  logged: readonly PullAction[],
  choices: readonly Choice[],
): Record<"pulls" | "opened" | "offered", PullRef[]> {
  const pullActions = withoutUntracked(allPullActions(ids, logged, choices), choices);
  const tracked = pullActions.filter(({ kind }) => kind !== "viewed");
  const unique = uniquePulls([...tracked, ...pullActions.toReversed()]);
  return {
    pulls: unique.filter(({ kind }) => kind !== "viewed").map(({ pull }) => pull),
    opened: tracked.filter(({ kind }) => kind === "created").map(({ pull }) => pull),
    offered: unique.filter(({ kind }) => kind === "viewed").map(({ pull }) => pull),
  };
}

/** The present steps come first among `steps`, in their order. */
type StepsSeen = { steps: readonly KnownStep[]; statusChanges: readonly StatusChange[] };

/** The step that was current at a time, by the plan's last text before it and the markers that moved since. */
function stepCurrentAt(at: number, history: PlanHistory, { steps: known, statusChanges }: StepsSeen): string | null {
  const text = history.texts.findLast((one) => one.at <= at);
  if (text === undefined) return null;
  const since = statusChanges.filter((change) => text.at < change.at && change.at <= at);
  const steps = identify(parsePlanOnce(text.text).steps, known).map((step) => ({
    ...step,
    status: lastStatusChange(since, step)?.status ?? step.status,
  }));
  const current = currentStep(steps);
  return known.find(({ id }) => id === current?.id)?.id ?? null;
}

/** The pull requests that the plan's sessions made or changed while they were on it. The evidence tells their steps where markers do not. */
export function linkedPulls(
  id: string,
  history: PlanHistory,
  record: Pick<PlanRecord, "pulls"> & StepsSeen,
  log: EvidenceLog | null,
  sources: PlanSources,
): PlanRecord["pulls"] {
  const pullActions = history.spans.flatMap((span) => {
    const session = sources.session(span.session);
    return session
      ? allPullActions(session.ids, session.pullActions, sources.choices(id)).filter(
          ({ kind, at }) => kind !== "viewed" && covers(span, at),
        )
      : [];
  });
  const known = new Set(withPulls(record.pulls).map(({ pull }) => pullKey(pull)));
  const fresh = uniquePulls(pullActions).filter(({ pull }) => !known.has(pullKey(pull)));
  const stepOf = ({ pull, at }: PullAction): string | null => {
    if (!log?.evidence.some(({ work }) => work.at <= at)) return stepCurrentAt(at, history, record);
    const piece = log.evidence.find(({ work }) => work.kind === "pull" && work.url === pull.url);
    return (piece && record.steps[piece.step.index]?.id) ?? null;
  };
  return [
    ...record.pulls,
    ...fresh.map((action) => ({
      url: action.pull.url,
      at: action.at,
      step: action.kind === "created" ? stepOf(action) : null,
    })),
  ];
}

/** The plan's own word on a pull request's step comes before a guess. */
export function planPulls(
  {
    id,
    cwd,
    parsed,
    steps,
    linked,
  }: { id: string; cwd: string; parsed: Plan; steps: readonly IdentifiedStep[]; linked: PlanRecord["pulls"] },
  sources: PlanSources,
): TrackedPlan["pulls"] {
  const choices = sources.choices(id);
  const namedIn = (pulls: Step["pulls"], step: number | null): Omit<TrackedPlan["pulls"][number], "onlyNamed">[] =>
    pulls.flatMap((mention) => {
      const pull = mention.kind === "url" ? mention.pull : resolveMention(mention, sources.remotesOf(cwd));
      return pull === null ? [] : [{ pull, step, guessed: false }];
    });
  const guessed = withPulls(linked).map(({ pull, step: key }) => {
    const step = steps.find((one) => one.id === key)?.line ?? null;
    return { pull, step, guessed: step !== null };
  });
  const chosen = withPulls(choicesOf(choices, "trackPull").filter(({ plan }) => plan === id));
  const all = [
    ...parsed.steps.flatMap(({ pulls, line }) => namedIn(pulls, line)),
    ...guessed,
    ...namedIn(parsed.outside.pulls, null),
    ...chosen.map(({ pull }) => ({ pull, step: null, guessed: false })),
  ];
  const tracked = new Set([...guessed, ...chosen].map(({ pull }) => pullKey(pull)));
  return withoutUntracked(uniquePulls(all), choices).map((tie) => ({
    ...tie,
    onlyNamed: !tracked.has(pullKey(tie.pull)),
  }));
}
