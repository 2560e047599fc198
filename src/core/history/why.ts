// Decides which turn wrote a line. Git bounds the time, and the digests of the lines that edits wrote decide.

import { clip, wordsOf } from "../base/text";
import { DAY } from "../base/time";
import type { CheckKind } from "../checks/check";
import { type Checked, KEPT_LENGTH, lineDigest, type Trail, type TrailFile, type TrailTurn } from "./trail";

/** A line with fewer letters and digits than this is one that anybody might write. */
export const TELLING_LETTERS = 16;
/** How far from a short or common line its telling neighbours may be. */
const NEIGHBOURHOOD = 12;
/** How long written work may wait for its commit, as on a branch that is squashed later. */
const LONGEST_WAIT = 90 * DAY;
/** After this long without a commit, work may have been given up, and a line that matches it may be chance. */
const USUAL_WAIT = 7 * DAY;
/** Git dates a commit to the second. */
export const COMMIT_PRECISION_MS = 1000;
/** A file that is gone was renamed to this one if it had half of its telling lines, as for git, and at least this many. */
const FEWEST_SHARED_LINES = 3;

export interface WhyQuery {
  path: string;
  /** From 1, with the file's text as the user sees it. Null asks about the whole file. */
  line: { number: number; text: string } | null;
}

export interface Origin extends Checked {
  session: string;
  title: string;
  turn: number;
  at: number;
  /** The turn's prompt, or the request that a bare "yes" answers. */
  prompt: string;
  step: string | null;
  commit: string | null;
  pulls: string[];
  /** The turn only moved or indented the line. */
  onlyMoved: boolean;
  /** The file's name in the session's trail, and where to resume. Null once the transcript is gone. */
  transcript: { name: string; cwd: string; configDir: string } | null;
}

export interface Why {
  origins: Origin[];
  /** The line is too short or too common to tell who wrote it. */
  isUnclear: boolean;
}

/** The commit that git blames for a line, and the file's name in that commit. */
export interface Blame {
  /** Null for a line that is not committed. */
  sha: string | null;
  name: string;
  authoredAt: number;
  committedAt: number;
}

/** The lines that a turn must have written to count as a line's author. */
export interface Passage {
  digest: string;
  /** The text of the first telling line, which git can look for. */
  anchor: string;
  /** Null for a short or common line with no telling line on one of its sides. */
  digests: string[] | null;
  tellingInFile: string[];
}

export interface Writing {
  trail: Trail;
  turn: TrailTurn;
  file: TrailFile;
}

/** A telling line speaks for itself. Any other needs all lines from the telling one above it to the one below. */
export function passageAt(text: string, number: number): Passage {
  const lines = text.split("\n").map((line) => line.trim());
  const counts = new Map<string, number>();
  for (const digest of digestsOf(lines)) counts.set(digest, (counts.get(digest) ?? 0) + 1);
  const isTelling = (line: string): boolean => counts.get(lineDigest(line)) === 1 && saysEnough(line);
  const index = number - 1;
  const start = Math.max(0, index - NEIGHBOURHOOD);
  const above = lines.slice(start, number).findLastIndex(isTelling);
  const below = lines.slice(index, number + NEIGHBOURHOOD).findIndex(isTelling);
  const isEnclosed = above >= 0 && below >= 0;
  return {
    digest: lineDigest(lines[index] ?? ""),
    anchor: lines[start + above] ?? "",
    digests: isEnclosed ? digestsOf(lines.slice(start + above, number + below)) : null,
    tellingInFile: digestsOf(lines.filter(isTelling)),
  };
}

const digestsOf = (lines: readonly string[]): string[] => lines.filter(Boolean).map((line) => lineDigest(line));

/** A Chinese, Japanese or Korean character says about as much as three letters. */
export const saysEnough = (line: string): boolean =>
  wordsOf(line)
    .join("")
    .replace(/[\u3040-\ud7af]/g, "xxx").length >= TELLING_LETTERS;

/** A rebase keeps the author's date and a squash merge sets it, while only the committer's is surely after the writing. */
export const timeToWrite = ({ authoredAt, committedAt }: Blame): { from: number; to: number } => ({
  from: Math.min(authoredAt, committedAt) - LONGEST_WAIT,
  to: committedAt + COMMIT_PRECISION_MS,
});

export const writingsIn = (trail: Trail): Writing[] =>
  trail.turns.flatMap((turn) => turn.files.map((file) => ({ trail, turn, file })));

/** The lines must have been written in a row, so that a brace which a person put between them is nobody's. */
export const wrotePassage = ({ lines }: TrailFile, { digests }: Passage): boolean =>
  digests !== null && ` ${lines.join(" ")} `.includes(` ${digests.join(" ")} `);

/** How many lines the session wrote in that file, and how many of them are telling lines of the file in question. */
function overlapOf({ trail, file }: Writing, { tellingInFile }: Passage): Record<"written" | "shared", number> {
  const written = new Set(writingsIn(trail).flatMap((one) => (one.file.path === file.path ? one.file.lines : [])));
  return { written: written.size, shared: tellingInFile.filter((digest) => written.has(digest)).length };
}

/** Git knows nothing of a rename that came before the file's first commit, or that a squash swallowed. */
export const resemblesFile = (writing: Writing, passage: Passage): boolean =>
  overlapOf(writing, passage).shared >= Math.max(FEWEST_SHARED_LINES, passage.tellingInFile.length / 2);

/** A line that turns up late, with none of the others that the session wrote, is one that a person typed as well. */
export function isByChance(writing: Writing, passage: Passage, { authoredAt }: Blame): boolean {
  if (authoredAt - writing.trail.to < USUAL_WAIT) return false;
  const { written, shared } = overlapOf(writing, passage);
  return shared <= 1 && written > FEWEST_SHARED_LINES;
}

/** A deleted line that a commit soon brings back was restored, as after a bad merge. Otherwise a person typed it again. */
export const isTypedAgain = ({ turn }: Writing, deletion: Blame, { sha, authoredAt }: Blame): boolean =>
  deletion.authoredAt > turn.endedAt && (sha === null || authoredAt - deletion.authoredAt > USUAL_WAIT);

/** A short line was moved if the telling lines on both of its sides were. */
export const onlyMoved = ({ file }: Writing, { digests }: Passage): boolean =>
  [digests?.[0], digests?.at(-1)].every((digest) => file.moved.includes(digest ?? ""));

export const turnsFrom = ({ trail, turn }: Writing): TrailTurn[] =>
  trail.turns.filter(({ number }) => number >= turn.number);

/** Work goes into the next pull request, or into an earlier one if the session never left its branch. */
function pullsOf(writing: Writing): string[] {
  const hasPulls = ({ pulls }: TrailTurn): boolean => pulls.length > 0;
  const { branches, turns } = writing.trail;
  const earlier = branches.length === 1 ? turns.findLast(hasPulls) : undefined;
  return (turnsFrom(writing).find(hasPulls) ?? earlier)?.pulls ?? [];
}

/** The first checks after the writing that left no failure, in its turn or a later one, or else those that failed. */
function checksAfter(writing: Writing): Checked {
  let failed: CheckKind[] | null = null;
  for (const { checks, checkKinds } of [writing.file, ...turnsFrom(writing).slice(1)]) {
    if (checks === "failed") failed = [...new Set<CheckKind>([...(failed ?? []), ...checkKinds])];
    if (checks !== "passed") continue;
    failed = (failed ?? []).filter((kind: CheckKind) => !checkKinds.includes(kind));
    if (failed.length === 0) return { checks, checkKinds };
  }
  return { checks: failed && "failed", checkKinds: failed ?? [] };
}

/** One turn may carry out a whole plan, so the step is that of the edit which wrote the line. */
function stepOf({ file }: Writing, passage: Passage | null): string | null {
  const index = passage ? file.lines.lastIndexOf(passage.digest) : null;
  return file.steps.find(({ from, to }) => index === null || (from <= index && index < to))?.name ?? null;
}

/** With no passage, the origin is that of the turn's change to the file. */
export function originOf(
  writing: Writing,
  passage: Passage | null,
  commit: string | null,
  transcript: Origin["transcript"],
): Origin {
  const { trail, turn } = writing;
  return {
    session: trail.session,
    title: trail.title,
    turn: turn.number,
    at: turn.at,
    prompt: turn.request ?? clip(turn.prompt, KEPT_LENGTH.prompt),
    step: stepOf(writing, passage),
    commit,
    pulls: pullsOf(writing),
    ...checksAfter(writing),
    onlyMoved: passage !== null && onlyMoved(writing, passage),
    transcript,
  };
}
