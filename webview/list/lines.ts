// The groups as the flat lines that a virtual list draws.

import type { ListGroup, ListRow } from "../../src/core/view/sessions/listModel";

export type Line = {
  id: string;
  group: ListGroup;
  /** The line's place among its siblings, from 1, and their number. Screen readers cannot count undrawn lines. */
  position: number;
  siblings: number;
} & ({ kind: "group"; isOpen: boolean } | { kind: "row"; row: ListRow } | { kind: "more" });

export const groupId = ({ name }: ListGroup): string => `group ${name}`;

/** The groups with only the rows that have every word of `query`. */
export function matching(groups: ListGroup[], query: string): ListGroup[] {
  const words = query.toLowerCase().match(/\S+/g);
  if (!words) return groups;
  const matches = ({ title, state, place, branch, pulls }: ListRow): boolean => {
    const text = [title, state.lead, state.detail, place, branch, ...pulls.map(({ text }) => text)]
      .join(" ")
      .toLowerCase();
    return words.every((word) => text.includes(word));
  };
  return groups.flatMap((group) => {
    const rows = group.rows.filter(matches);
    return rows.length > 0 ? { ...group, rows, count: rows.length, more: 0 } : [];
  });
}

export function linesOf(groups: ListGroup[], collapsed: readonly string[]): Line[] {
  return groups.flatMap((group, index) => {
    const id = groupId(group);
    const isOpen = !collapsed.includes(id);
    const heading: Line = { kind: "group", id, group, isOpen, position: index + 1, siblings: groups.length };
    if (!isOpen) return heading;
    const siblings = group.rows.length + Math.sign(group.more);
    const rows = group.rows.map(
      (row, at): Line => ({ kind: "row", id: row.id, group, row, position: at + 1, siblings }),
    );
    if (group.more > 0) rows.push({ kind: "more", id: `more ${group.name}`, group, position: siblings, siblings });
    return [heading, ...rows];
  });
}

/** What the `when` clauses of the context menu see. The menu's command gets it as its argument. */
export function menuContext(line: Line): string {
  const item = line.kind === "row" ? line.row.context : line.id;
  return JSON.stringify({ row: line.id, waypointItem: item, preventDefaultContextMenuItems: true });
}
