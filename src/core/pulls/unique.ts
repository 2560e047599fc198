import { type PullRef, pullKey } from "./reference";

/** Keeps the first entry for each pull request. */
export function uniquePulls<Entry extends { pull: PullRef }>(entries: readonly Entry[]): Entry[] {
  const first = new Map<string, Entry>();
  for (const entry of entries) if (!first.has(pullKey(entry.pull))) first.set(pullKey(entry.pull), entry);
  return [...first.values()];
}
