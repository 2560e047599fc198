// Which pull requests belong to a session, and which to a plan and its steps.
import { currentStep, type Plan, type Step } from "../plan/plan";
import type { Dealing } from "../pulls/action";
import { type PullRef, parsePullUrl, pullKey, uniquePulls } from "../pulls/reference";
import { resolveMention } from "../pulls/remote";
import type { JoinedSession } from "../session/joined";
import { dealingsOf } from "../session/pullActions";
import { type Choice, choicesOf } from "./choice";
import type { Trail } from "./evidence/log";
import { covers, type Life } from "./history";
import type { PlanSources } from "./plans";
import type { Mark, PlanRecord } from "./record";
import { lastMark, stepKey } from "./statusChanges";
import type { ParsePlan, TrackedPlan } from "./tracked";

const withPulls = <Entry extends { url: string }>(entries: readonly Entry[]): (Entry & { pull: PullRef })[] =>
  entries.flatMap((entry) => {
    const pull = parsePullUrl(entry.url);
    return pull === null ? [] : [{ ...entry, pull }];
  });

export const untrackedKeys = (choices: readonly Choice[]): string[] =>
  withPulls(choicesOf(choices, "untrackPull")).map(({ pull }) => pullKey(pull));

function withoutUntracked<Entry extends { pull: PullRef }>(
  entries: readonly Entry[],
  choices: readonly Choice[],
): Entry[] {
  const untracked = untrackedKeys(choices);
  return entries.filter(({ pull }) => !untracked.includes(pullKey(pull)));
}

function allDealings(session: JoinedSession, { choices, remotesOf }: PlanSources): Dealing[] {
  const chosen = withPulls(choicesOf(choices, "trackPull").filter((choice) => choice.session === session.id));
  return [...dealingsOf(session, remotesOf), ...chosen.map(({ pull, at }): Dealing => ({ pull, kind: "changed", at }))];
}

export function sessionPulls(session: JoinedSession, sources: PlanSources): { pulls: PullRef[]; offered: PullRef[] } {
  const dealings = withoutUntracked(allDealings(session, sources), sources.choices);
  const tracked = dealings.filter(({ kind }) => kind !== "viewed");
  const unique = uniquePulls([...tracked, ...dealings.toReversed()]);
  return {
    pulls: unique.filter(({ kind }) => kind !== "viewed").map(({ pull }) => pull),
    offered: unique.filter(({ kind }) => kind === "viewed").map(({ pull }) => pull),
  };
}

/** By the plan's last text before then, and the markers that were seen to move since. */
function stepCurrentAt(at: number, life: Life, marks: readonly Mark[], parse: ParsePlan): string | null {
  const text = life.texts.findLast((one) => one.at <= at);
  if (text === undefined) return null;
  const since = marks.filter((mark) => text.at < mark.at && mark.at <= at);
  const steps = parse(text.text).steps.map((step) => ({
    ...step,
    status: lastMark(since, step)?.status ?? step.status,
  }));
  const current = currentStep(steps);
  return current ? stepKey(current) : null;
}

/** Those that the plan's sessions made or changed while they were on it. A trail tells their steps where markers do not. */
export function linkedPulls(
  life: Life,
  record: Pick<PlanRecord, "pulls" | "marks">,
  trail: Trail | null,
  sources: PlanSources,
): PlanRecord["pulls"] {
  const dealings = life.stints.flatMap((stint) => {
    const session = sources.sessions.get(stint.session);
    return session
      ? allDealings(session, sources).filter(({ kind, at }) => kind !== "viewed" && covers(stint, at))
      : [];
  });
  const known = new Set(withPulls(record.pulls).map(({ pull }) => pullKey(pull)));
  const fresh = uniquePulls(dealings).filter(({ pull }) => !known.has(pullKey(pull)));
  const stepOf = ({ pull, at }: Dealing): string | null => {
    if (!trail?.signs.some(({ work }) => work.at <= at)) return stepCurrentAt(at, life, record.marks, sources.parse);
    const sign = trail.signs.find(({ work }) => work.kind === "pull" && work.url === pull.url);
    return sign ? stepKey(sign.step.step) : null;
  };
  return [
    ...record.pulls,
    ...fresh.map((dealing) => ({
      url: dealing.pull.url,
      at: dealing.at,
      step: dealing.kind === "created" ? stepOf(dealing) : null,
    })),
  ];
}

/** The plan's own word on a pull request's step comes before a guess. */
export function planPulls(
  { id, cwd, parsed, linked }: { id: string; cwd: string; parsed: Plan; linked: PlanRecord["pulls"] },
  { choices, remotesOf }: PlanSources,
): TrackedPlan["pulls"] {
  const namedIn = (pulls: Step["pulls"], step: number | null): TrackedPlan["pulls"] =>
    pulls.flatMap((mention) => {
      const pull = mention.kind === "url" ? mention.pull : resolveMention(mention, remotesOf(cwd));
      return pull === null ? [] : [{ pull, step, guessed: false }];
    });
  const guessed = withPulls(linked).map(({ pull, step: key }) => {
    const step = parsed.steps.find((one) => stepKey(one) === key)?.line ?? null;
    return { pull, step, guessed: step !== null };
  });
  const chosen = withPulls(choicesOf(choices, "trackPull").filter(({ plan }) => plan === id));
  const all = [
    ...parsed.steps.flatMap(({ pulls, line }) => namedIn(pulls, line)),
    ...guessed,
    ...namedIn(parsed.outside.pulls, null),
    ...chosen.map(({ pull }) => ({ pull, step: null, guessed: false })),
  ];
  return withoutUntracked(uniquePulls(all), choices);
}
