// A session's work log → its trail.

import { withoutWorktree } from "../base/fileKinds";
import { groupsOf } from "../base/groups";
import { isWindowsPath, isWithin, relativeTo } from "../base/paths";
import { excerpt } from "../base/secrets";
import { clip, wordsOf } from "../base/text";
import { changesBetween, editHunks } from "../changes/hunks";
import { untabbed, withLf } from "../changes/replay";
import { commitsIn } from "../receipt/commits";
import { type CheckRun, checkRunsIn, unresolvedFailures } from "../receipt/runs";
import { turnStartsIn } from "../receipt/span";
import { type EditText, totalOf } from "../session/edit";
import type { SessionWork, WorkOf } from "../session/work";
import { KEPT_LENGTH, lineDigest, SEARCHED_LENGTH, type Trail, type TrailFile, type TrailTurn } from "./trail";

/** "Yes, go ahead" has ten letters, and "Fix the tests" has eleven. */
const BARE_LETTERS = 10;
/** A script that says more with each letter takes more bytes of UTF-8 for each. */
const BARE_BYTES = 18;

type Edit = WorkOf<"edit">;

export interface TrailSources extends Omit<Trail, "from" | "turns"> {
  /** Held to git, in order of time. */
  work: readonly SessionWork[];
  /** The roots of the worktrees in which the session may have worked. */
  roots: readonly string[];
  /** What the user typed, with the prompts that were queued into a running turn. */
  prompts: readonly { at: number; text: string }[];
  /** What the agent said last in each turn. */
  lastWords: readonly { at: number; text: string }[];
  pulls: readonly { at: number; url: string }[];
  linesOf(edit: Edit): readonly string[];
  stepOf(work: SessionWork): string | undefined;
}

function linesWrittenBy(text: EditText): string[] {
  const { created, before, after, hunks } = text;
  // A hunk has two spaces for each tab, so whole texts and the call's input come first.
  if (after !== null && (created || before !== null))
    return changesBetween(withLf(before ?? ""), withLf(after)).flatMap(({ added }) => added);
  if (after !== null && hunks.length === 0) return after.split("\n");
  const typed = [after ?? "", ...text.replacements.map(({ to }) => to)].flatMap((one) => one.split("\n"));
  const withTabs = new Map(typed.filter((line) => line.includes("\t")).map((line) => [untabbed(line).trim(), line]));
  return editHunks(text)
    .flatMap(({ lines }) => lines.filter((line) => line.startsWith("+")))
    .map((line) => withTabs.get(line.slice(1).trim()) ?? line.slice(1));
}

/** The digests of the lines that an edit wrote, without the blank ones. */
export const writtenDigestsOf = (text: EditText): string[] =>
  linesWrittenBy(text)
    .filter((line) => line.trim() !== "")
    .map(lineDigest);

/** A prompt such as "yes" or "go on", in any language. A slash command is a request however short it is. */
function isBare(prompt: string): boolean {
  const letters = wordsOf(prompt).join("");
  return (
    !prompt.startsWith("/") && letters.length <= BARE_LETTERS && new TextEncoder().encode(letters).length <= BARE_BYTES
  );
}

/** The path from the innermost root. A file outside all of them keeps its whole path. */
function pathFrom(roots: readonly string[], path: string): string {
  const [root] = roots.filter((one) => isWithin(path, one)).sort((a, b) => b.length - a.length);
  const name = withoutWorktree(root === undefined ? path : relativeTo(root, path));
  return isWindowsPath(path) ? name.replaceAll("\\", "/") : name;
}

function checksOf(runs: readonly CheckRun[]): TrailTurn["checks"] {
  if (unresolvedFailures(runs).length > 0) return "failed";
  return runs.some(({ outcome }) => outcome === "passed") ? "passed" : null;
}

function filesOf(work: readonly SessionWork[], runs: readonly CheckRun[], sources: TrailSources): TrailFile[] {
  // A change that may be someone else's must not put the session's name on their lines.
  const edits = work.flatMap((one) =>
    one.kind === "edit" && !one.doubt ? { edit: one, path: pathFrom(sources.roots, one.path) } : [],
  );
  return groupsOf(edits, ({ path }) => path).map((group) => {
    const own = group.map(({ edit }) => edit);
    const changedAt = own.at(-1)?.at ?? 0;
    return {
      path: group[0]?.path ?? "",
      ...totalOf(own),
      lines: own.flatMap(sources.linesOf),
      checkedAfter: checksOf(runs.filter(({ at }) => at > changedAt)) === "passed",
    };
  });
}

/** The step that most of the turn's edits served, or else most of its other work. */
function stepIn(work: readonly SessionWork[], { stepOf }: TrailSources): string | null {
  const ofEdits = work.flatMap((one) => (one.kind === "edit" && stepOf(one)) || []);
  const steps = ofEdits.length > 0 ? ofEdits : work.flatMap((one) => stepOf(one) ?? []);
  return groupsOf(steps, (step) => step).sort((a, b) => b.length - a.length)[0]?.[0] ?? null;
}

/** Deals things out to the turns. What came before the first prompt is the first turn's, as in a receipt. */
export function byTurn<T extends { at: number }>(starts: readonly number[], all: readonly T[]): T[][] {
  const turns = starts.map((): T[] => []);
  let index = 0;
  for (const one of all.toSorted((a, b) => a.at - b.at)) {
    while (one.at >= (starts[index + 1] ?? Number.POSITIVE_INFINITY)) index++;
    turns[index]?.push(one);
  }
  return turns;
}

function turnsOf(sources: TrailSources): TrailTurn[] {
  const prompted = turnStartsIn(sources.work);
  const starts = prompted.length > 0 ? prompted : sources.work.slice(0, 1).map(({ at }) => at);
  const ownRuns = checkRunsIn(sources.work).filter(({ source, isStashed }) => source !== "ci" && !isStashed);
  const runs = byTurn(starts, ownRuns);
  const commits = byTurn(
    starts,
    commitsIn(sources.work, () => true),
  );
  const prompts = byTurn(starts, sources.prompts);
  const lastWords = byTurn(starts, sources.lastWords);
  const pulls = byTurn(starts, sources.pulls);
  let request: string | null = null;
  return byTurn(starts, sources.work).map((work, index) => {
    const at = starts[index] ?? 0;
    const typed = (prompts[index] ?? []).map(({ text }) => text.trim());
    const prompt = excerpt(typed.join("\n\n"), SEARCHED_LENGTH);
    if (!isBare(prompt)) request = clip(prompt, KEPT_LENGTH.prompt);
    const said = lastWords[index]?.at(-1);
    return {
      number: index + 1,
      at,
      endedAt: Math.max(at, work.findLast(({ kind }) => kind !== "outside")?.at ?? 0, said?.at ?? 0),
      prompt,
      request: isBare(prompt) ? request : null,
      lastWords: excerpt(said?.text ?? "", SEARCHED_LENGTH),
      step: stepIn(work, sources),
      files: filesOf(work, runs[index] ?? [], sources),
      checks: checksOf(runs[index] ?? []),
      commits: (commits[index] ?? []).flatMap(({ sha, subject }) => (sha === null ? [] : { sha, subject })),
      pulls: [...new Set(pulls[index]?.map(({ url }) => url))],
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
    const fuller = lacksEdits && lineCount(before) > lineCount(turn) ? before : turn;
    return { ...fuller, number: turn.number, step: turn.step ?? before.step };
  });
  return { ...trail, from: earlier.from, plans: trail.plans.length > 0 ? trail.plans : earlier.plans, turns };
}
