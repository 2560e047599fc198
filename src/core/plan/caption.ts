import { type PullMention, pullLabel } from "../pulls/reference";
import type { NeedName, PullState } from "../pulls/state";
import { age } from "../view/age";
import type { Tone } from "../view/panel";
import type { Step, StepStatus } from "./plan";

export interface Caption {
  text: string;
  tone: Tone;
}

export const STATUS_CAPTIONS: Record<StepStatus, Caption> = {
  pending: { text: "pending", tone: "muted" },
  active: { text: "in progress", tone: "busy" },
  done: { text: "done", tone: "good" },
  blocked: { text: "blocked on you", tone: "attention" },
  skipped: { text: "skipped", tone: "muted" },
};

/** These colour the whole caption, so that a failure is never written in a done step's green. */
const FAILURES: readonly (NeedName | undefined)[] = ["conflicts", "ci failed", "changes requested"];

function pullText(mention: PullMention, state: PullState | undefined, now: number): string {
  const label = pullLabel(mention.kind === "url" ? mention.pull : mention);
  if (!state?.seen) return label;
  const staleness = state.trouble ? ` (${age(now - state.seen.at)} ago)` : "";
  return `${label} ${state.seen.need.name}${staleness}`;
}

/** A step's state in a few words: `in progress · 2/4 · #41 ci failed`. */
export function captionOf(step: Step, stateOf: (mention: PullMention) => PullState | undefined, now: number): Caption {
  const status = STATUS_CAPTIONS[step.status];
  const ticked = step.items.filter(({ checked }) => checked).length;
  const tally = step.items.length > 0 ? [`${ticked}/${step.items.length}`] : [];
  const states = step.pulls.map(stateOf);
  const pulls = step.pulls.map((mention, index) => pullText(mention, states[index], now));
  const failing = states.some((state) => FAILURES.includes(state?.seen?.need.name));
  return { text: [status.text, ...tally, ...pulls].join(" · "), tone: failing ? "bad" : status.tone };
}
