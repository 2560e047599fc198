// Feeds recorded presentations through the plan gate, to show what it would have done.
import { emptyGateMemory, type GateMemory, type GateOptions, type GateRule, judge, remember } from "../plan/gate";
import { sizeOf } from "../plan/size";
import type { PlanHistory } from "./history";
import { type Presentation, presentationsOf } from "./presentations";

export interface Replayed {
  history: PlanHistory;
  presentations: (Presentation & { size: number; crossing: "over" | "under" | null; denial: GateRule | null })[];
}

/** Every plan that was presented. The gate's memory runs through a session, across its plans. */
export function replay(histories: readonly PlanHistory[], options: GateOptions): Replayed[] {
  const plans = histories.map((history) => ({ history, presentations: presentationsOf(history.entries) }));
  const denials = new Map<string, GateRule>();
  const memories = new Map<string | null, GateMemory>();
  for (const { key, session, text, outcome } of plans
    .flatMap((plan) => plan.presentations)
    .sort((a, b) => a.at - b.at)) {
    let memory = memories.get(session) ?? emptyGateMemory();
    const denial = judge(text, memory, options);
    if (denial) {
      denials.set(key, denial.rule);
      memory = remember(memory, text, denial);
    }
    // The next text answers what really happened, whatever the gate would have done.
    if (!outcome.startsWith("denied")) memory = remember(memory, text, outcome === "approved" ? "approved" : "seen");
    memories.set(session, memory);
  }
  const isOver = (text = ""): boolean => sizeOf(text) > options.sizeLimit;
  return plans
    .filter(({ presentations }) => presentations.length > 0)
    .map(({ history, presentations }) => ({
      history,
      presentations: presentations.map((one, index) => ({
        ...one,
        size: sizeOf(one.text),
        crossing:
          isOver(one.text) === isOver(presentations[index - 1]?.text) ? null : isOver(one.text) ? "over" : "under",
        denial: denials.get(one.key) ?? null,
      })),
    }));
}
