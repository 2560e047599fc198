// The groups as the nodes of a tree, with long lists folded.
import type { Entry, Group, GroupName, SessionEntry } from "./groups";
import { type Row, rowOf } from "./rows";

/** How many rows of ended or unread sessions show at first, and how many each "more" adds. */
const FIRST_ROWS: Partial<Record<GroupName, number>> = { unread: 20, idle: 5 };
const MORE_ROWS = 50;

export interface TreeGroup {
  name: GroupName;
  title: string;
  count: number;
  rows: { row: Row; entry: Entry }[];
  /** How many are folded away. */
  more: number;
}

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

export const treeOf = (groups: readonly Group[], unfolding: Unfolding, now: number): TreeGroup[] =>
  groups.map((group) => {
    const rows = unfolded(group, unfolding).map((entry) => ({ row: rowOf(entry, now), entry }));
    const { name, title, entries } = group;
    return { name, title, count: entries.length, rows, more: entries.length - rows.length };
  });
