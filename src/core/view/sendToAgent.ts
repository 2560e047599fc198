import { instructionFor } from "../pulls/instruction";
import { type PullRef, pullKey } from "../pulls/reference";
import type { PullState } from "../pulls/state";
import { sessionOn } from "../queue/waits";
import type { SessionSummary } from "../session/summary";
import type { Snapshot } from "../snapshot";
import { clip, oneLine } from "../text";
import type { Action } from "./panel";

const LONGEST_NAME = 28;

/**
 * The session that opened it or, once that has ended, a live one that carries its plan on. A session that only changed
 * or tracked it counts where the opener is not known. Which session is in the panel has no say.
 */
function ownerOf(pull: PullRef, { sessions, plans }: Snapshot): SessionSummary | undefined {
  const isIt = (other: PullRef): boolean => pullKey(other) === pullKey(pull);
  const openers = sessions.filter(({ opened }) => opened.some(isIt));
  const candidates = [
    ...(openers.length > 0 ? openers : sessions.filter(({ pulls }) => pulls.some(isIt))),
    ...plans.flatMap((plan) => (plan.pulls.some((one) => isIt(one.pull)) && sessionOn(plan, sessions)) || []),
  ];
  return candidates.find(({ registration }) => registration) ?? candidates[0];
}

/** The button of a pull request whose next move is the agent's. */
export function sendToAgent({ pull, seen }: PullState, snapshot: Snapshot): Action[] {
  const text = seen && instructionFor(seen.need, pull);
  const owner = text && ownerOf(pull, snapshot);
  if (!text || !owner) return [];
  const { id: session, registration } = owner;
  const title = oneLine(owner.title);
  const name = `“${clip(title, LONGEST_NAME)}”`;
  return [
    registration
      ? { label: `Send to agent ${name}`, hint: title, intent: { kind: "paste", session, text } }
      : { label: `Resume ${name}`, hint: title, intent: { kind: "resume", session } },
  ];
}
