// What passes between the host and a page that draws the list of sessions.

import type { Snapshot } from "../queue/snapshot";
import type { ListGroup } from "./sessions/listModel";

/** The commands that the list has buttons for. */
export type ListCommand =
  | "waypoint.sessions.goToTerminal"
  | "waypoint.sessions.resume"
  | "waypoint.sessions.reviewChanges"
  | "waypoint.sessions.openPull"
  | "waypoint.sessions.markAllRead"
  | "waypoint.sessions.unhide"
  | "workbench.action.terminal.new";

export interface Welcome {
  text: string;
  button?: { label: string; command: ListCommand };
}

export interface ListPage {
  groups: ListGroup[];
  /** The id of the row that the panel shows. */
  shown: string | null;
  /** Takes the place of an empty list. */
  welcome: Welcome;
  /** The last line of a row's hover, which is read only once the pointer rests on the row. */
  receipt: { row: string; line: string } | null;
  /** The find box is open, so no row is folded away. */
  isFinding: boolean;
}

export type ListMessage =
  | { kind: "select" | "hover"; row: string }
  | { kind: "more"; group: ListGroup["name"] }
  | { kind: "find"; isFinding: boolean }
  | { kind: "run"; command: ListCommand; row?: string };

export function welcomeOf({ problems, search, sessions }: Snapshot): Welcome {
  const mistake = problems.find(({ code }) => code === "wrong-config-dir");
  if (mistake) return { text: mistake.message };
  if (search === null || search.reading !== null) return { text: "Reading Claude Code's sessions…" };
  if (sessions.length > 0)
    return {
      text: "Every session is hidden.",
      button: { label: "Unhide a Session…", command: "waypoint.sessions.unhide" },
    };
  return {
    text: "Run claude in a terminal. Each session is listed here, by what it needs from you.",
    button: { label: "New Terminal", command: "workbench.action.terminal.new" },
  };
}
