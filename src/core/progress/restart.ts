// Tells when a plan's work was thrown away and begun from scratch, so that its progress starts again.

import { spelled } from "../base/fileKinds";
import type { Plan } from "../plan/plan";
import type { EditText } from "../session/edit";
import type { SessionWork, WorkOf } from "../session/work";
import { isNamedBy } from "./evidence/files";
import { type IndexedStep, indexSteps, isDue } from "./evidence/stepIndex";
import type { PlanSources } from "./sources";

/**
 * The start of the last turn that created the first of the steps' new files once more, before any other, or else 0.
 * To delete that file alone and write it again is only a fix.
 */
function recreatedAt(work: readonly SessionWork[], plan: Plan): number {
  const names = indexSteps(plan).flatMap(({ files }) => files);
  const promptedAt = new Map<string, number>();
  const deleted = new Set<string>();
  let first: string | undefined;
  let [createdAt, restart] = [0, 0];
  for (const one of work) {
    // The prompt that gave a session the plan may lie before its span.
    if (one.kind === "prompt" || !promptedAt.has(one.session)) promptedAt.set(one.session, one.at);
    // A commit shows a file as new however long ago it was written.
    if (one.kind !== "edit" || one.by === "commit" || one.doubt || !(one.created || one.deleted)) continue;
    const name = names.find((named) => isNamedBy(spelled(one.path), named));
    if (name === undefined) continue;
    if (one.deleted) {
      deleted.add(name);
      continue;
    }
    const turnAt = promptedAt.get(one.session) ?? 0;
    const isRewrite = deleted.size === 1 && deleted.has(name);
    if (name === first && turnAt > createdAt && !isRewrite) restart = turnAt;
    first ??= name;
    createdAt = one.at;
    deleted.clear();
  }
  return restart;
}

/** Each hunk as the file had it before the edit, with its place. */
const oldSidesOf = ({ hunks }: EditText): string[] =>
  hunks.map(({ oldStart, lines }) =>
    [oldStart, ...lines.flatMap((line) => (line.startsWith("+") ? [] : line.slice(1)))].join("\n"),
  );

/** Claude Code records a large file's text only around the change, so two edits must then be of the same lines. */
function startFromSameText(earlier: EditText | undefined, later: EditText | undefined): boolean {
  if (earlier === undefined || later === undefined) return false;
  if (earlier.before !== null && later.before !== null) return earlier.before === later.before;
  return oldSidesOf(earlier).some((side) => oldSidesOf(later).includes(side));
}

/**
 * The start of the last session that came after work on every step, and began with a file of the first step that was
 * back as that work had found it, or else 0. Which files a session edits does not tell a second run from a fix.
 */
function revertedAt(work: readonly SessionWork[], plan: Plan, readEdit: PlanSources["readEdit"]): number {
  const steps = indexSteps(plan).filter((step) => step.ordersChange && isDue(step));
  const names = steps.flatMap(({ files }) => files);
  const firstEdits = new Map<string, WorkOf<"edit">>();
  const isChanged = ({ files }: IndexedStep): boolean => files.some((name) => firstEdits.has(name));
  const joinedAt = new Map<string, number>();
  let [editedAt, restart] = [0, 0];
  for (const one of work) {
    const sessionAt = joinedAt.get(one.session) ?? one.at;
    joinedAt.set(one.session, sessionAt);
    if (one.kind !== "edit" || one.doubt) continue;
    const name = names.find((named) => isNamedBy(spelled(one.path), named));
    if (name === undefined) continue;
    const earlier = firstEdits.get(name);
    const mayRestart = sessionAt > editedAt && steps[0]?.files.includes(name) && steps.every(isChanged);
    if (earlier && mayRestart && startFromSameText(readEdit(earlier), readEdit(one))) {
      restart = sessionAt;
      firstEdits.clear();
    }
    if (!firstEdits.has(name)) firstEdits.set(name, one);
    editedAt = one.at;
  }
  return restart;
}

/** When the plan was last begun from scratch, or 0. */
export const restartedAt = (work: readonly SessionWork[], plan: Plan, { readEdit }: PlanSources): number =>
  Math.max(recreatedAt(work, plan), revertedAt(work, plan, readEdit));
