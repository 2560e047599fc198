// The list behind "Open Plan…", and its search.
import { memoizeByObject } from "../base/memoize";
import { baseName } from "../base/paths";
import { clip, oneLine } from "../base/text";
import { folded } from "../history/searchTerms";
import type { TrackedPlan } from "../progress/tracked";
import type { Scan } from "../queue/scan";
import { positionOf } from "./panel/steps";
import { fraction, tallyOf } from "./tally";

export interface PlanListEntry extends Pick<TrackedPlan, "id" | "title" | "path" | "onDisk" | "text" | "activeAt"> {
  project: string;
  /** Such as `unfinished · 2/6`. */
  progress: string;
  /** The last of its sessions that still has a transcript. */
  session: { id: string; cwd: string; configDir: string } | null;
}

function progressOf(plan: TrackedPlan): string {
  const stage = plan.finished || plan.stage === "draft" ? positionOf(plan)?.toLowerCase() : "unfinished";
  return [stage, plan.steps.length > 0 && fraction(tallyOf(plan.steps))].filter(Boolean).join(" · ");
}

export function planListOf({ plans, sessions }: Pick<Scan, "plans" | "sessions">): PlanListEntry[] {
  const known = new Map(sessions.map((session) => [session.id, session]));
  return plans.map((plan) => {
    const { id, title, path, onDisk, text, activeAt } = plan;
    const last = plan.sessions.map((one) => known.get(one)).findLast(Boolean);
    const session = last ? { id: last.id, cwd: last.cwd, configDir: last.configDir } : null;
    const project = last?.repository ?? baseName(plan.cwd);
    return { id, title: oneLine(title), path, onDisk, text, activeAt, project, progress: progressOf(plan), session };
  });
}

interface Match {
  entry: PlanListEntry;
  /** Project, date and progress. */
  description: string;
  /** The line of its text that a word was found in, if nothing else has that word. */
  excerpt: string | null;
}

/** The search runs on every key. */
const foldedTextOf = memoizeByObject(({ text }: PlanListEntry): string => folded(text));

/** The plans that have every word of the query. Those that need their text for it come last. */
export function search(entries: readonly PlanListEntry[], query: string, dateOf: (at: number) => string): Match[] {
  const words = folded(query).split(/\s+/).filter(Boolean);
  const matches = entries.flatMap((entry): Match[] => {
    const description = [entry.project, dateOf(entry.activeAt), entry.progress].join(" · ");
    const label = folded(`${entry.title} ${description}`);
    // "finished" must not find the unfinished.
    const missing = words.filter(
      (word) => !label.replace(word.startsWith("un") ? "" : "unfinished", "").includes(word),
    );
    const text = missing.length > 0 ? foldedTextOf(entry) : "";
    if (!missing.every((word) => text.includes(word))) return [];
    const line = missing[0] && entry.text.split("\n").find((one) => folded(one).includes(missing[0] ?? ""));
    return [{ entry, description, excerpt: line ? clip(oneLine(line), 160) : null }];
  });
  return matches.sort((a, b) => Number(a.excerpt !== null) - Number(b.excerpt !== null));
}
