// A session's work log → its trail.

import { withoutWorktree } from "../base/fileKinds";
import { groupsOf } from "../base/groups";
import { isWindowsPath, isWithin, relativeTo } from "../base/paths";
import { excerpt } from "../base/secrets";
import { clip } from "../base/text";
import { onlyAnswers, ownWordsOf } from "../language/promptTitle";
import { type CheckRun, unresolvedFailures } from "../receipt/runs";
import { totalOf } from "../session/edit";
import type { SessionWork } from "../session/work";
import { type Checked, KEPT_LENGTH, SEARCHED_LENGTH, type Trail, type TrailFile, type TrailTurn } from "./trail";
import { type Conversation, turnsIn } from "./turns";
import { type EditLines, movedBy } from "./writtenLines";

type Edit = Extract<SessionWork, { kind: "edit" }>;
type ReadEdit = EditLines & { edit: Edit; path: string };

export interface TrailSources extends Omit<Trail, "from" | "turns">, Conversation<string> {
  /** The roots of the worktrees in which the session may have worked. */
  roots: readonly string[];
  /** The title of the approved plan that the session began with, in place of a prompt. */
  continues: string | undefined;
  linesOf(edit: Edit): EditLines;
  stepOf(work: SessionWork): string | undefined;
}

/** The path from the innermost root. A file outside all of them keeps its whole path. */
function pathFrom(roots: readonly string[], path: string): string {
  const [root] = roots.filter((one) => isWithin(path, one)).sort((a, b) => b.length - a.length);
  const name = withoutWorktree(root === undefined ? path : relativeTo(root, path));
  return isWindowsPath(path) ? name.replaceAll("\\", "/") : name;
}

function checksOf(runs: readonly CheckRun[]): Checked {
  const failed = unresolvedFailures(runs);
  const telling = failed.length > 0 ? failed : runs.filter(({ outcome }) => outcome === "passed");
  const checkKinds = [...new Set(telling.flatMap(({ kinds }) => kinds))];
  return { checks: failed.length > 0 ? "failed" : telling.length > 0 ? "passed" : null, checkKinds };
}

/** `own` gathers the digests of all that the session has written so far. */
function linesBy(
  edits: readonly ReadEdit[],
  movedInTurn: ReadonlySet<string>,
  own: Set<string>,
  { stepOf }: TrailSources,
): Pick<TrailFile, "lines" | "moved" | "steps"> {
  const [lines, moved, fresh] = [[] as string[], new Set<string>(), new Set<string>()];
  const steps: TrailFile["steps"] = [];
  for (const { edit, added } of edits) {
    const from = lines.length;
    for (const { digest, was } of added) {
      // What a formatter makes of a line is the session's only if the line was.
      const isNew = !movedInTurn.has(digest) && (was === undefined || (was !== digest && own.has(was)));
      if (!isNew && edit.by) continue;
      lines.push(digest);
      for (const set of isNew ? [fresh, own] : [moved]) set.add(digest);
    }
    const [name, last] = [stepOf(edit), steps.at(-1)];
    if (last && last.name === name && last.to === from) last.to = lines.length;
    else if (name !== undefined) steps.push({ name, from, to: lines.length });
  }
  return { lines, moved: [...moved].filter((digest) => !fresh.has(digest)), steps };
}

function filesOf(
  work: readonly SessionWork[],
  runs: readonly CheckRun[],
  own: Set<string>,
  sources: TrailSources,
): TrailFile[] {
  // A change that may be someone else's must not put the session's name on their lines.
  const edits = work.flatMap((one) =>
    one.kind === "edit" && !one.doubt && !one.isUndated
      ? { edit: one, path: pathFrom(sources.roots, one.path), ...sources.linesOf(one) }
      : [],
  );
  const moved = movedBy(edits);
  return groupsOf(edits, ({ path }) => path).map((group) => {
    const ofFile = group.map(({ edit }) => edit);
    const changedAt = ofFile.at(-1)?.at ?? 0;
    return {
      path: group[0]?.path ?? "",
      ...totalOf(ofFile),
      ...linesBy(group, moved, own, sources),
      ...checksOf(runs.filter(({ at }) => at > changedAt)),
    };
  });
}

/** The step that most of the turn's edits served, or else most of its other work. */
function stepIn(work: readonly SessionWork[], { stepOf }: TrailSources): string | null {
  const ofEdits = work.flatMap((one) => (one.kind === "edit" && stepOf(one)) || []);
  const steps = ofEdits.length > 0 ? ofEdits : work.flatMap((one) => stepOf(one) ?? []);
  return groupsOf(steps, (step) => step).sort((a, b) => b.length - a.length)[0]?.[0] ?? null;
}

function turnsOf(sources: TrailSources): TrailTurn[] {
  const own = new Set<string>();
  let request = sources.continues === undefined ? null : `Implement the plan: ${sources.continues}`;
  return turnsIn(sources).map(({ number, at, work, prompts, lastWords: said, commits, pulls, ...turn }, index, all) => {
    const runs = turn.runs.filter(({ source, isStashed }) => source !== "ci" && !isStashed);
    const prompt = excerpt(prompts.map((text) => (ownWordsOf(text) || text).trim()).join("\n\n"), SEARCHED_LENGTH);
    const isBare = onlyAnswers(prompt, all[index - 1]?.lastWords?.text ?? "");
    if (!isBare) request = clip(prompt, KEPT_LENGTH.prompt);
    return {
      number,
      at,
      endedAt: Math.max(at, work.findLast(({ kind }) => kind !== "outside")?.at ?? 0, said?.at ?? 0),
      prompt,
      request: isBare ? request : null,
      lastWords: excerpt(said?.text ?? "", SEARCHED_LENGTH),
      step: stepIn(work, sources),
      files: filesOf(work, runs, own, sources),
      ...checksOf(runs),
      commits: commits.flatMap(({ sha, subject }) => (sha === null ? [] : { sha, subject })),
      pulls,
    };
  });
}

export function trailOf(sources: TrailSources): Trail {
  const { session, title, cwd, repository, branches, plans, planTexts } = sources;
  const turns = turnsOf(sources);
  const to = Math.max(sources.to, turns.at(-1)?.endedAt ?? 0);
  return { session, title, cwd, repository, branches, from: turns[0]?.at ?? to, to, plans, planTexts, turns };
}

/** Keeps what an earlier trail knew from sources that are gone: whole turns, a plan, or with `lacksEdits` a subagent. */
export function withEarlier(trail: Trail, earlier: Trail, lacksEdits: boolean): Trail {
  const known = new Map(earlier.turns.map((turn) => [turn.at, turn]));
  const lineCount = ({ files }: TrailTurn): number => files.reduce((sum, { lines }) => sum + lines.length, 0);
  // Once its parent is gone, a fork seems to have done the work that it copied.
  const own = trail.turns.filter(({ at }) => at >= earlier.from);
  if (own.length < earlier.turns.length) return earlier;
  const turns = own.map((turn) => {
    const before = known.get(turn.at) ?? turn;
    const lacksSteps = turn.step === null && before.step !== null && lineCount(before) === lineCount(turn);
    const fuller = lacksEdits && lineCount(before) > lineCount(turn) ? before : turn;
    return {
      ...fuller,
      ...(lacksSteps && { files: before.files }),
      number: turn.number,
      step: turn.step ?? before.step,
    };
  });
  return { ...trail, from: earlier.from, plans: trail.plans.length > 0 ? trail.plans : earlier.plans, turns };
}
