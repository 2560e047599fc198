// The groups of the list as they are drawn, with the long ones folded.
import type { Snapshot } from "../../queue/snapshot";
import { type Entry, type Group, type GroupName, type Selected, type SessionEntry, sessionGroups } from "./groups";
import type { ListGroup } from "./listModel";
import { listRow } from "./listRow";

/** How many rows of ended or unread sessions show at first, and how many each "more" adds. */
const FIRST_ROWS: Partial<Record<GroupName, number>> = { unread: 20, idle: 5 };
const MORE_ROWS = 50;

/** How often the user has asked for more of each group. */
export type Unfoldings = Partial<Record<GroupName, number>>;

const isFoldable = (entry: Entry): entry is SessionEntry =>
  entry.kind === "session" && entry.session.state === "ended" && entry.comments === 0 && entry.pulls.length === 0;

/** A session that is live, selected or has something open is never folded away, nor is a single one. */
function shownEntries({ name, entries }: Group, selected: Selected | null, unfoldings: Unfoldings): Entry[] {
  let room = (FIRST_ROWS[name] ?? Number.POSITIVE_INFINITY) + MORE_ROWS * (unfoldings[name] ?? 0);
  const shown = entries.filter((entry) => !isFoldable(entry) || room-- > 0 || entry.session.id === selected?.session);
  return shown.length === entries.length - 1 ? entries : shown;
}

export function listView(
  snapshot: Snapshot,
  selected: Selected | null,
  now: number,
  unfoldings: Unfoldings = {},
): ListGroup[] {
  return sessionGroups(snapshot, selected).map((group) => {
    const { name, title, entries } = group;
    const rows = shownEntries(group, selected, unfoldings).map((entry) => listRow(entry, snapshot, now));
    return { name, title, count: entries.length, rows, more: entries.length - rows.length };
  });
}
