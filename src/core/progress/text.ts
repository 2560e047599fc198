import { baseName } from "../paths";
import { isFrozen, type Life } from "./history";
import { isRevision } from "./revision";
import type { ParsePlan, PlanFile } from "./tracked";

interface PlanText {
  text: string;
  at: number;
  onDisk: boolean;
  problem: string | null;
}

/** The file speaks for the plan for as long as it holds that plan. After that, the last known text serves. */
export function textOf(
  life: Life,
  known: Life["latest"],
  readFile: (path: string) => PlanFile,
  parse: ParsePlan,
): PlanText {
  const lastKnown = (problem: string | null): PlanText => ({ ...known, onDisk: false, problem });
  if (life.path === null || isFrozen(life)) return lastKnown(null);
  const file = readFile(life.path);
  const trouble = (what: string): PlanText =>
    lastKnown(
      `The plan file ${baseName(life.path ?? "")} ${what}.${known.text === "" ? "" : " This is its last known text."}`,
    );
  if (file.kind === "missing") return trouble("is gone");
  if (file.kind === "unreadable") return trouble(`cannot be read: ${file.cause}`);
  const replaced =
    life.stage === "approved" && file.text !== known.text && !isRevision(parse(known.text), parse(file.text));
  if (replaced) return trouble(file.text.trim() === "" ? "is empty" : "now holds another plan");
  return { text: file.text, at: file.changedAt, onDisk: true, problem: null };
}
