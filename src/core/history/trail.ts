// The small record of one session, by which it is found and its lines are traced. It holds no source text.

import { clip } from "../base/text";
import type { CheckKind } from "../checks/check";

/** How much of a prompt or a reply the search finds, for as long as the transcript is there. */
export const SEARCHED_LENGTH = 10_000;
/** How much of them is kept after that. */
export const KEPT_LENGTH = { prompt: 1000, lastWords: 600 };

export interface Checked {
  checks: "passed" | "failed" | null;
  /** The kinds of the checks that had that outcome. */
  checkKinds: CheckKind[];
}

/** A turn's changes to a file, with the checks that the turn ran after the last of them. */
export interface TrailFile extends Checked {
  /** From the worktree's root, with forward slashes. */
  path: string;
  added: number;
  removed: number;
  /** The `lineDigest` of each line that the turn wrote, in the order of writing. */
  lines: string[];
  /** The digests of those lines that the turn only moved or indented. */
  moved: string[];
  /** The plan's steps, each with the range of `lines` that was written for it. */
  steps: { name: string; from: number; to: number }[];
}

export interface TrailTurn extends Checked {
  /** As `waypoint receipt --turn` counts. */
  number: number;
  at: number;
  endedAt: number;
  prompt: string;
  /** What a bare "yes" or "go on" answers. */
  request: string | null;
  lastWords: string;
  step: string | null;
  files: TrailFile[];
  commits: { sha: string; subject: string }[];
  /** The URLs of the pull requests. */
  pulls: string[];
}

/** Every text is masked and cut. */
export interface Trail {
  session: string;
  title: string;
  cwd: string;
  /** The main checkout, which all worktrees share. */
  repository: string | null;
  branches: string[];
  from: number;
  to: number;
  /** The titles of the plans. */
  plans: string[];
  /** The plans in full, for the search. They go with the transcript. */
  planTexts?: string[];
  turns: TrailTurn[];
}

/** The trail as it outlasts its transcript. */
export const shortened = ({ planTexts: _, ...trail }: Trail): Trail => ({
  ...trail,
  turns: trail.turns.map((turn) => ({
    ...turn,
    prompt: clip(turn.prompt, KEPT_LENGTH.prompt),
    lastWords: clip(turn.lastWords, KEPT_LENGTH.lastWords),
  })),
});

/** What is known of a trail without reading it. The stamp changes whenever the trail may have. */
export interface TrailEntry extends Pick<Trail, "session" | "cwd" | "repository" | "from" | "to"> {
  stamp: string;
}

export type TrailTitle = Pick<Trail, "session" | "title" | "cwd" | "repository" | "to">;

/** A line without what formatters change: spaces, quotes, commas, semicolons and parentheses. */
export const gistOf = (line: string): string => line.replace(/[\s"'`,;()]/g, "");

/** 53 bits (cyrb53) of a line, whatever its spaces, its kind of quotes, and a comma or semicolon at its end. */
export function lineDigest(text: string): string {
  const line = text.replace(/\s+|(?<=\S)[,;]\s*$/g, "").replaceAll("'", '"');
  let [low, high] = [0xdeadbeef, 0x41c6ce57];
  for (let index = 0; index < line.length; index++) {
    low = Math.imul(low ^ line.charCodeAt(index), 2654435761);
    high = Math.imul(high ^ line.charCodeAt(index), 1597334677);
  }
  low = Math.imul(low ^ (low >>> 16), 2246822507) ^ Math.imul(high ^ (high >>> 13), 3266489909);
  high = Math.imul(high ^ (high >>> 16), 2246822507) ^ Math.imul(low ^ (low >>> 13), 3266489909);
  return (2 ** 32 * (high & 0x1fffff) + (low >>> 0)).toString(36);
}

/** A trail as the index and the store keep it. */
export interface KeptTrail {
  trail: Trail;
  /** The stamp of the log that it was made from. */
  revision: string;
  /** How many of git and the plans its maker could ask. A window that can ask more makes it again. */
  depth: number;
}

/** A session that the user wants no record of. */
export interface ForgottenSession {
  session: string;
  at: number;
}
