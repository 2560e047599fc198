// Folds the long groups of the list.
import type { Entry, Group, GroupName, SessionEntry } from "./groups";

/** How many rows of ended or unread sessions show at first, and how many each "more" adds. */
const FIRST_ROWS: Partial<Record<GroupName, number>> = { unread: 20, idle: 5 };
const MORE_ROWS = 50;

export interface Unfolding {
  /** How often the user has asked for more of each group. */
  times: Partial<Record<GroupName, number>>;
  selected: string | null;
}

const isFoldable = (entry: Entry): entry is SessionEntry =>
  entry.kind === "session" && entry.session.state === "ended" && entry.comments === 0 && entry.pulls.length === 0;

/** A session that is live, selected or has something open is never folded away, nor is a single one. */
export function unfolded({ name, entries }: Group, { times, selected }: Unfolding): Entry[] {
  let room = (FIRST_ROWS[name] ?? Number.POSITIVE_INFINITY) + MORE_ROWS * (times[name] ?? 0);
  const shown = entries.filter((entry) => !isFoldable(entry) || room-- > 0 || entry.session.id === selected);
  return shown.length === entries.length - 1 ? entries : shown;
}
