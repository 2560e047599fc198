import { maskSecrets } from "../../base/secrets";
import type { Outcome } from "../../checks/check";
import type { Plan } from "../../plan/plan";
import type { Reviewed } from "../../receipt/review/reviewed";
import type { SessionWork } from "../../session/work";
import { type LastRun, lastRunsIn } from "./lastRun";
import { itemKey, readItems } from "./readItems";

/** One row of a plan's verification list. */
export type VerificationItem = { line: number; text: string } & (
  | { kind: "command"; run: LastRun | null }
  /** `key` is that of the user's tick, among the reviewed ones. `checked`: the plan's own box is ticked. */
  | { kind: "manual"; key: string; checked: boolean }
);

export type VerificationState = Outcome | "stale" | "never run" | "ticked" | "for you";

export function verificationOf(id: string, plan: Plan, work: readonly SessionWork[], cwd: string): VerificationItem[] {
  const items = readItems(plan);
  if (items.length === 0) return [];
  const lastRunOf = lastRunsIn(work, cwd);
  return items.map((item) =>
    item.kind === "manual"
      ? { ...item, key: `verification ${id} ${itemKey({ ...item, text: maskSecrets(item.text) })}` }
      : { kind: "command", line: item.line, text: item.text, run: lastRunOf(item.command) },
  );
}

/** Only a pass goes stale: a failure stands until the command runs again. */
export function verificationState(item: VerificationItem, reviewed: Reviewed): VerificationState {
  if (item.kind === "manual") return item.checked || reviewed.has(item.key) ? "ticked" : "for you";
  if (item.run === null) return "never run";
  return item.run.outcome === "passed" && item.run.editsSince > 0 ? "stale" : item.run.outcome;
}

export const isVerified = (state: VerificationState): boolean => state === "passed" || state === "ticked";
