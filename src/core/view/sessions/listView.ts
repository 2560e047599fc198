import type { Snapshot } from "../../queue/snapshot";
import { entriesIn, type Selected, sessionGroups } from "./groups";
import type { ListGroup, ListView } from "./listModel";
import { listRow } from "./listRow";
import { type Unfolding, unfolded } from "./tree";

/** `times` is how often the user has asked for more of each group. */
export function listView(
  snapshot: Snapshot,
  selected: Selected | null,
  now: number,
  times: Unfolding["times"] = {},
): ListView {
  const groups = sessionGroups(snapshot, selected).map((group): ListGroup => {
    const { name, title, entries } = group;
    const shown = unfolded(group, { times, selected: selected?.session ?? null });
    const rows = shown.map((entry) => listRow(entry, snapshot, now));
    return { name, title, count: entries.length, rows, more: entries.length - rows.length };
  });
  return { groups, needsYou: entriesIn("needsYou", snapshot).length };
}
