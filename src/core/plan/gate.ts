// The plan gate's rules. The companion applies them to ExitPlanMode, and `waypoint gate replay` to history.
import type { Options } from "./options";
import { sizeOf } from "./size";

export const GATE_RULES = ["unchanged", "appended", "oversize"] as const;
export type GateRule = (typeof GATE_RULES)[number];

/** Every reason opens with this, which is how a transcript tells the gate's denials from other hooks'. */
export const GATE_SIGNATURE = "Waypoint's plan gate:";

/** A rule that has fired this often in a session lets everything pass, so the agent cannot be caught in a loop. */
const MOST_FIRINGS = 2;
const KEPT_SHARE = 0.9;
const MOST_DROPPED = 3;

export type GateOptions = Pick<Options, "gate" | "sizeLimit">;

/** What the gate remembers of one session. */
export interface GateMemory {
  /** The last text that reached the user. Null before the first, and again after an approval. */
  presented: string | null;
  fired: readonly GateRule[];
}

interface Denial {
  rule: GateRule;
  reason: string;
}

export const emptyGateMemory = (): GateMemory => ({ presented: null, fired: [] });

const linesOf = (text: string): string[] =>
  text
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .filter(Boolean);

function isOnlyAddedTo(before: readonly string[], after: readonly string[]): boolean {
  const unmatched = new Map<string, number>();
  for (const line of after) unmatched.set(line, (unmatched.get(line) ?? 0) + 1);
  let kept = 0;
  for (const line of before) {
    const count = unmatched.get(line) ?? 0;
    if (count === 0) continue;
    unmatched.set(line, count - 1);
    kept++;
  }
  return (
    before.length > 0 &&
    kept >= KEPT_SHARE * before.length &&
    before.length - kept <= MOST_DROPPED &&
    after.length > kept
  );
}

interface Rule {
  applies(text: string, presented: string | null, limit: number): boolean;
  reason(text: string, limit: number): string;
}

const RULES: Record<GateRule, Rule> = {
  unchanged: {
    applies: (text, presented) => presented !== null && linesOf(text).join("\n") === linesOf(presented).join("\n"),
    reason: () =>
      "the plan is unchanged since the user last saw it. Rework it against their feedback, then present it again.",
  },
  appended: {
    applies: (text, presented) => presented !== null && isOnlyAddedTo(linesOf(presented), linesOf(text)),
    reason: () =>
      "this revision only adds to the last one. Delete what the feedback superseded, so that the plan reads as one piece, then present it again.",
  },
  oversize: {
    applies: (text, _presented, limit) => sizeOf(text) > limit,
    reason: (text, limit) =>
      `the plan has ${sizeOf(text)} characters, over the limit of ${limit}. Move detail to sidecar files beside it, or split the plan, then present it again.`,
  },
};

/** The first rule that is on, has firings left and applies. Null lets the plan through. */
export function judge(text: string, { presented, fired }: GateMemory, { gate, sizeLimit }: GateOptions): Denial | null {
  const mayFire = (rule: GateRule): boolean => gate[rule] && fired.filter((one) => one === rule).length < MOST_FIRINGS;
  const rule = GATE_RULES.find((one) => mayFire(one) && RULES[one].applies(text, presented, sizeLimit));
  return rule ? { rule, reason: `${GATE_SIGNATURE} ${RULES[rule].reason(text, sizeLimit)}` } : null;
}

/** The memory after a presentation: denied, seen by the user, or approved. */
export function remember(memory: GateMemory, text: string, outcome: Denial | "seen" | "approved"): GateMemory {
  if (typeof outcome === "object") return { ...memory, fired: [...memory.fired, outcome.rule] };
  return { ...memory, presented: outcome === "approved" ? null : text };
}
