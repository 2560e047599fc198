import * as vscode from "vscode";
import type { Entry } from "../../core/view/sessions/groups";
import type { Row } from "../../core/view/sessions/rows";
import type { TreeGroup } from "../../core/view/sessions/tree";
import type { Tone } from "../../core/view/viewModel";

const COLORS: Record<Tone, string> = {
  good: "testing.iconPassed",
  bad: "errorForeground",
  attention: "editorWarning.foreground",
  busy: "textLink.foreground",
  muted: "descriptionForeground",
};

/** An item, whose id is also its element in the tree and the argument of its commands. */
export interface TreeNode {
  item: vscode.TreeItem & { id: string };
  entry?: Entry;
  group: TreeGroup;
  children: TreeNode[];
}

/** The words that the menus in package.json match. */
function contextOf(entry: Entry): string {
  if (entry.kind !== "session") return entry.kind;
  const { state, unread } = entry.session;
  return `session ${state === "ended" ? "ended" : "live"} ${unread ? "unread" : "read"}`;
}

function rowItem({ id, label, description, icon }: Row, entry: Entry): TreeNode["item"] {
  const spoken = [label, !description.includes(icon.meaning) && icon.meaning, description];
  return {
    id,
    label,
    description,
    iconPath: new vscode.ThemeIcon(icon.name, new vscode.ThemeColor(COLORS[icon.tone])),
    contextValue: contextOf(entry),
    accessibilityInformation: { label: spoken.filter(Boolean).join(", ") },
    command: { command: "waypoint.sessions.select", title: "Show in Panel", arguments: [id] },
  };
}

const moreItem = ({ name, more }: TreeGroup): TreeNode["item"] => ({
  id: `more ${name}`,
  label: `${more} more`,
  tooltip: "Show more sessions",
  iconPath: new vscode.ThemeIcon("ellipsis"),
  command: { command: "waypoint.sessions.select", title: "Show More", arguments: [`more ${name}`] },
});

export function groupNode(group: TreeGroup): TreeNode {
  const { name, title, count, rows, more } = group;
  return {
    item: {
      id: `group ${name}`,
      label: title,
      description: String(count),
      tooltip: "",
      contextValue: `group ${name}`,
      accessibilityInformation: { label: `${title}, ${count}` },
      collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
    },
    group,
    children: [
      ...rows.map(({ row, entry }) => ({ item: rowItem(row, entry), entry, group, children: [] })),
      ...(more > 0 ? [{ item: moreItem(group), group, children: [] }] : []),
    ],
  };
}
