import { clip, oneLine } from "../text";
import type { PullFacts } from "./facts";
import { needOf } from "./need";
import type { PullRef } from "./reference";
import type { PullState } from "./state";

/** A successful poll. */
export interface Sighting {
  pull: PullRef;
  facts: PullFacts;
  at: number;
  /** When its need was first seen. */
  since: number;
  /** The forge is still working something out, so an early second look is worth its cost. */
  unsettled: boolean;
}

const TITLE_LIMIT = 256;
const JUST_PUSHED_MS = 60_000;

/** Reads a reply in the light of the one before, so that a row neither flickers nor turns green too early. */
function steadied(facts: PullFacts, at: number, previous: Sighting | null): Pick<Sighting, "facts" | "unsettled"> {
  const checking = facts.mergeability.kind === "checking";
  const pushed = previous ? previous.facts.headCommit !== facts.headCommit : at - facts.updatedAt < JUST_PUSHED_MS;
  if (checking && previous && !pushed) {
    const nothingElseToSay = needOf(facts, null).name === "checking";
    const kept = nothingElseToSay ? previous.facts : { ...facts, mergeability: previous.facts.mergeability };
    return { facts: { ...kept, title: facts.title }, unsettled: true };
  }
  // Just after a push, checks are not registered yet and the forge sees nothing in the way.
  if (pushed && facts.checks.length === 0 && facts.mergeability.kind === "clear") {
    return { facts: { ...facts, mergeability: { kind: "checking" } }, unsettled: true };
  }
  return { facts, unsettled: checking };
}

export function sight(pull: PullRef, reply: PullFacts, at: number, previous: Sighting | null): Sighting {
  const { facts, unsettled } = steadied(reply, at, previous);
  const unchanged = previous && needOf(previous.facts, null).name === needOf(facts, null).name;
  return { pull, facts, at, since: unchanged ? previous.since : at, unsettled };
}

export const isOpen = ({ facts }: Sighting): boolean => facts.state !== "merged" && facts.state !== "closed";

const sitsOn = (child: Sighting, parent: Sighting): boolean =>
  isOpen(parent) &&
  parent.facts.headBranch === child.facts.baseBranch &&
  parent.pull.host === child.pull.host &&
  parent.pull.repository.toLowerCase() === child.pull.repository.toLowerCase();

/** What to show of a sighting. The others tell whether it is part of a stack. */
export function seenIn(sighting: Sighting, others: readonly Sighting[]): PullState["seen"] {
  const { facts, at, since } = sighting;
  const parent = others.find((other) => sitsOn(sighting, other))?.pull ?? null;
  return {
    title: clip(oneLine(facts.title), TITLE_LIMIT),
    need: needOf(facts, parent),
    parent,
    at,
    since,
    commit: facts.headCommit,
  };
}
