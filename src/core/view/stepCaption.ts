import { clip, oneLine } from "../base/text";
import { age } from "../base/time";
import type { Plan, Step } from "../plan/plan";
import { STATUSES } from "../plan/statuses";
import { type PullMention, pullLabel } from "../pulls/reference";
import { needLabel, type PullState } from "../pulls/state";
import type { EditorStep } from "./editorSteps";
import { needIcon, STEP_ICONS } from "./icons";
import { fraction } from "./tally";
import type { Tone } from "./viewModel";

interface Caption {
  text: string;
  tone: Tone;
}

/** A step as the editor has it, or as it is written. */
type Captioned = Step & Partial<Pick<EditorStep, "by">>;

export const statusCaption = ({ status, by }: Captioned): string =>
  `${by === "evidence" ? "probably " : ""}${STATUSES[status].label}${status === "blocked" ? " on you" : ""}`;

function pullText(mention: PullMention, state: PullState | undefined, now: number): string {
  const label = pullLabel(mention.kind === "url" ? mention.pull : mention);
  if (!state?.seen) return label;
  const staleness = state.problem ? ` (${age(now - state.seen.at)} ago)` : "";
  return `${label} ${needLabel(state.seen.need.name)}${staleness}`;
}

/** A step's state in a few words: `in progress · 2/4 · #41 ci failed`. */
export function captionOf(
  step: Captioned,
  stateOf: (mention: PullMention) => PullState | undefined,
  now: number,
): Caption {
  const ticked = step.items.filter(({ checked }) => checked).length;
  const tally = step.items.length > 0 ? [fraction({ done: ticked, total: step.items.length })] : [];
  const states = step.pulls.map(stateOf);
  const pulls = step.pulls.map((mention, index) => pullText(mention, states[index], now));
  // A failure colours the whole caption, so that it is never written in a done step's green.
  const failing = states.some((state) => state?.seen && needIcon(state.seen.need.name).tone === "bad");
  return {
    text: [statusCaption(step), ...tally, ...pulls].join(" · "),
    tone: failing ? "bad" : STEP_ICONS[step.status].tone,
  };
}

/** How Waypoint knows that this is a step, and its status. */
export function basisOf({ source }: Plan, { declared, by }: Captioned): string {
  if (by === "evidence") return "Guessed from the agent's work. The plan does not say so.";
  if (by === "correction") return "Set by your correction. The plan does not say so.";
  if (source === "markers") return "Declared by its marker.";
  const status = declared ? "Its status is declared in the plan." : "It has no sign of a status, so it is pending.";
  return `Guessed to be a step from ${source}. ${status}`;
}

const ITEMS_LISTED = 8;
const ITEM_LENGTH = 80;

/** The step's unticked items, a line for each. */
export function openItemsOf({ items }: Step): string[] {
  const open = items.filter(({ checked }) => !checked);
  const listed = open.slice(0, ITEMS_LISTED).map(({ text }) => `[ ] ${clip(oneLine(text), ITEM_LENGTH)}`);
  return open.length > listed.length ? [...listed, `and ${open.length - listed.length} more`] : listed;
}
