import { clip, oneLine } from "../../base/text";
import { duration } from "../../base/time";
import { fullName, isSettled } from "../../plan/plan";
import type { TrackedPlan, TrackedStep } from "../../progress/tracked";
import type { Pause } from "../../session/workLog";
import { stepIcon } from "../icons";

const TITLE_WIDTH = 48;

/** How much of a stretch the agent waited on the user. Sessions that wait at once count once. */
export function waitedIn(pauses: readonly Pause[], { from, until }: Pause): number {
  let reached = from;
  let total = 0;
  for (const pause of pauses.toSorted((a, b) => a.from - b.from)) {
    const end = Math.min(pause.until, until);
    total += Math.max(0, end - Math.max(pause.from, reached));
    reached = Math.max(reached, end);
  }
  return total;
}

/** The work runs from the approval, or else the first evidence, to the last evidence. Null before it has begun. */
function spanOf({ presentations, steps, finished, activeAt }: TrackedPlan): Pause | null {
  const approval = presentations.find(({ outcome }) => outcome === "approved")?.at;
  const times = steps.flatMap(({ startedAt, since }) => [startedAt, since]).filter((at) => at !== null);
  const from = approval ?? Math.min(...times);
  return Number.isFinite(from) ? { from, until: Math.max(from, ...times, finished ? 0 : activeAt) } : null;
}

function cellsOf(step: TrackedStep, plan: TrackedPlan, clock: (at: number) => string): string[] {
  // A step that was touched in passing, or set back, has a start though it is pending.
  const from = step.status === "pending" ? null : step.startedAt;
  const ended = isSettled(step) ? step.since : null;
  const until = isSettled(step) ? ended : plan.activeAt;
  const span = from !== null && until !== null && until >= from ? { from, until } : null;
  const waited = span ? waitedIn(plan.pauses, span) : 0;
  return [
    clip(oneLine(fullName(step, plan.steps)), TITLE_WIDTH),
    stepIcon(step).meaning,
    from === null ? "" : clock(from),
    ended === null ? "" : clock(ended),
    span ? duration(span.until - span.from) : "",
    waited > 0 ? duration(waited) : "",
  ];
}

function aligned(rows: readonly string[][]): string[] {
  const width = (column: number): number => Math.max(...rows.map((cells) => cells[column]?.length ?? 0));
  const widths = rows[0]?.map((_, column) => width(column)) ?? [];
  return rows.map((cells) =>
    cells
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("   ")
      .trimEnd(),
  );
}

/** Plain text, in which a plan's words cannot become markup. */
export function timelineOf(plan: TrackedPlan, clock: (at: number) => string): string {
  const span = spanOf(plan);
  const heading = ["Step", "Status", "Started", "Ended", "Took", "Waited on you"];
  const blocks = [
    [oneLine(plan.title)],
    plan.presentations.map(({ at, outcome }) => `${clock(at)}   presented, ${outcome}`),
    aligned([heading, ...plan.steps.map((step) => cellsOf(step, plan, clock))]),
    [span ? timeSpent(plan, span) : "No work has been seen yet."],
  ];
  return `${blocks.flatMap((lines) => lines.join("\n") || []).join("\n\n")}\n`;
}

function timeSpent({ pauses }: TrackedPlan, span: Pause): string {
  const waited = waitedIn(pauses, span);
  return `${duration(span.until - span.from)} in all${waited > 0 ? `, ${duration(waited)} of it waiting on you` : ""}.`;
}
