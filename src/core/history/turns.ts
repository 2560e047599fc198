// Deals a session's work out to its turns, for its trail and its page.

import { commitsIn } from "../receipt/commits";
import type { Commit } from "../receipt/receipt";
import { type CheckRun, checkRunsIn } from "../receipt/runs";
import { turnStartsIn } from "../receipt/span";
import type { SessionWork } from "../session/work";

/** `Text` is a text, or a way to read one. */
export interface Conversation<Text> {
  /** Held to git, in order of time. */
  work: readonly SessionWork[];
  /** What the user typed, with the prompts that were queued into a running turn. */
  prompts: readonly { at: number; text: Text }[];
  /** What the agent said last in each turn. */
  lastWords: readonly { at: number; text: Text }[];
  pulls: readonly { at: number; url: string }[];
}

export interface Turn<Text> {
  number: number;
  at: number;
  work: SessionWork[];
  prompts: Text[];
  lastWords: { at: number; text: Text } | undefined;
  runs: CheckRun[];
  commits: Commit[];
  pulls: string[];
}

/** What came before the first prompt is the first turn's, as in a receipt. */
export function byTurn<T extends { at: number }>(starts: readonly number[], all: readonly T[]): T[][] {
  const turns = starts.map((): T[] => []);
  let index = 0;
  for (const one of all.toSorted((a, b) => a.at - b.at)) {
    while (one.at >= (starts[index + 1] ?? Number.POSITIVE_INFINITY)) index++;
    turns[index]?.push(one);
  }
  return turns;
}

export function turnsIn<Text>(conversation: Conversation<Text>): Turn<Text>[] {
  const { work } = conversation;
  const prompted = turnStartsIn(work);
  const starts = prompted.length > 0 ? prompted : work.slice(0, 1).map(({ at }) => at);
  const allCommits = commitsIn(work, () => true);
  const [prompts, lastWords] = [byTurn(starts, conversation.prompts), byTurn(starts, conversation.lastWords)];
  const [runs, commits] = [byTurn(starts, checkRunsIn(work)), byTurn(starts, allCommits)];
  const pulls = byTurn(starts, conversation.pulls);
  return byTurn(starts, work).map((own, index) => ({
    number: index + 1,
    at: starts[index] ?? 0,
    work: own,
    prompts: (prompts[index] ?? []).map(({ text }) => text),
    lastWords: lastWords[index]?.at(-1),
    runs: runs[index] ?? [],
    commits: commits[index] ?? [],
    pulls: [...new Set(pulls[index]?.map(({ url }) => url))],
  }));
}
