import * as v from "valibot";
import { clip, oneLine } from "../base/text";
import { type PullFacts, PullFactsSchema } from "./facts";
import { needOf } from "./need";
import type { PullRef } from "./reference";
import type { NeedName, PullState } from "./state";

/** A successful poll. */
export const PollResultSchema = v.object({
  facts: PullFactsSchema,
  at: v.number(),
  /** When its need arose. */
  since: v.number(),
  /** The latest time at which its head commit can have been pushed. */
  pushedBy: v.optional(v.number(), 0),
  /** The names of the checks of the last earlier commit that had any. Null if no earlier commit was seen. */
  earlierChecks: v.optional(v.nullable(v.array(v.string())), null),
  /** For how many polls running the forge has been working something out, which makes an early look worth its cost. */
  unsettledPolls: v.number(),
});
export type PollResult = v.InferOutput<typeof PollResultSchema>;

export interface PolledPull {
  pull: PullRef;
  result: PollResult;
}

const TITLE_LIMIT = 256;
const JUST_PUSHED_MS = 60_000;
/** How long a check may take to appear. One whose workflow a path filter skips never does. */
const CHECKS_APPEAR_MS = 180_000;

function pushedByOf(facts: PullFacts, at: number, previous: PollResult | null): number {
  if (previous === null) return Math.min(at, facts.updatedAt);
  return previous.facts.headCommit === facts.headCommit ? previous.pushedBy : at;
}

function earlierChecksOf(facts: PullFacts, previous: PollResult | null): PollResult["earlierChecks"] {
  if (previous === null) return null;
  const { headCommit, checks } = previous.facts;
  if (headCommit === facts.headCommit) return previous.earlierChecks;
  return checks.length > 0 ? checks.map(({ name }) => name) : (previous.earlierChecks ?? []);
}

const needName = (facts: PullFacts): NeedName => needOf(facts, null).name;

/** No forge says when a need arose, so a new one dates from the last thing that happened since the poll before. */
function sinceOf(facts: PullFacts, at: number, previous: PollResult | null): number {
  if (previous?.facts.headCommit === facts.headCommit && needName(previous.facts) === needName(facts))
    return previous.since;
  return Math.min(at, Math.max(previous?.at ?? 0, facts.updatedAt, facts.checkedAt));
}

/** While the forge works out mergeability, its last verdict may keep a need as it was, but never gives a new one. */
function withLastVerdict(facts: PullFacts, last: PullFacts): PullFacts {
  // GitLab tells that an approval is required only as part of that verdict.
  const approval = facts.review.approval === "optional" ? last.review.approval : facts.review.approval;
  const kept = { ...facts, mergeability: last.mergeability, review: { ...facts.review, approval } };
  return needName(kept) === needName(last) ? kept : facts;
}

/**
 * Just after a push no check has reported. The forge then sees nothing in the way, or is blocked by a required one.
 * A quick one, such as a bot's, may have passed before the others start.
 */
function awaitsChecks(
  facts: PullFacts,
  sincePush: number,
  earlier: PollResult["earlierChecks"],
  isNewCommit: boolean,
): boolean {
  const names = facts.checks.map(({ name }) => name);
  const isEarly = sincePush < (names.length > 0 ? JUST_PUSHED_MS : CHECKS_APPEAR_MS);
  if (facts.mergeability.kind !== "clear") return isEarly && needName(facts) === "blocked";
  if (earlier === null) return names.length === 0 && sincePush < JUST_PUSHED_MS;
  if (names.length === 0) return isNewCommit || (isEarly && earlier.length > 0);
  const reported = earlier.filter((name) => names.includes(name));
  // GitLab names a pipeline's jobs only when they fail, so checks that share no name with the last ones lack nothing.
  return isEarly && reported.length > 0 && reported.length < earlier.length;
}

/** Reads a reply in the light of the one before, so that a row neither flickers nor gives its verdict too early. */
export function pollResultOf(reply: PullFacts, at: number, previous: PollResult | null): PollResult {
  // What held before a pull request was closed says nothing of it once it is reopened.
  const last = previous && isOpen(previous) ? previous : null;
  const isNewCommit = last !== null && last.facts.headCommit !== reply.headCommit;
  const pushedBy = pushedByOf(reply, at, previous);
  const earlierChecks = earlierChecksOf(reply, previous);
  const isChecking = reply.mergeability.kind === "checking";
  const isTooEarly = awaitsChecks(reply, at - pushedBy, earlierChecks, isNewCommit);
  let facts = reply;
  if (isTooEarly) facts = { ...reply, mergeability: { kind: "checking" } };
  else if (isChecking && last && !isNewCommit) facts = withLastVerdict(reply, last.facts);
  return {
    facts,
    at,
    since: sinceOf(facts, at, previous),
    pushedBy,
    earlierChecks,
    unsettledPolls: isChecking || isTooEarly ? (previous?.unsettledPolls ?? 0) + 1 : 0,
  };
}

export const isOpen = ({ facts }: PollResult): boolean => facts.state !== "merged" && facts.state !== "closed";

const sitsOn = (child: PolledPull, parent: PolledPull): boolean =>
  isOpen(parent.result) &&
  parent.result.facts.headBranch === child.result.facts.baseBranch &&
  parent.pull.host === child.pull.host &&
  parent.pull.repository.toLowerCase() === child.pull.repository.toLowerCase();

/** What to show of a poll's result. The others tell whether it is part of a stack. */
export function seenIn(polled: PolledPull, others: readonly PolledPull[]): PullState["seen"] {
  const { facts, at, since } = polled.result;
  const parent = others.find((other) => sitsOn(polled, other))?.pull ?? null;
  return {
    title: clip(oneLine(facts.title), TITLE_LIMIT),
    need: needOf(facts, parent),
    parent,
    at,
    since,
    commit: facts.headCommit,
  };
}
