// The list of sessions as plain data: `listView` in ./listView makes it, and the side bar and the overview draw it.
// No text in it is markup.

import type { StepStatus } from "../../plan/plan";
import type { Icon, Tone } from "../viewModel";
import type { GroupName } from "./groups";

/** Such as `Allow` and `git push`. The lead is drawn in its tone, or plainly if it has none, and is never cut off. */
export interface StateWords {
  lead: string;
  tone: Tone | null;
  /** Plain words between the two, such as the `in` of `Silent in bun verify`. */
  joiner?: string;
  detail: string;
  /** The detail is a command. */
  isCode: boolean;
}

/** One step of a plan's bar. A guess is drawn hatched. */
export interface Segment {
  status: StepStatus;
  guessed: boolean;
}

/** A cell of the overview. */
export interface Cell {
  text: string;
  tone: Tone;
  /** A codicon's name. */
  icon: string | null;
}

export interface ListRow {
  /** `session ID` or `wait KEY`, in whichever group the row is. */
  id: string;
  /** Null for a wait that has outlived its session. */
  session: string | null;
  icon: Icon;
  title: string;
  age: string;
  /** The second line in the side bar. */
  state: StateWords;
  /** The overview's Now column, which leaves checks and pull requests to their own columns. */
  now: StateWords;
  /** The repository's name. */
  place: string;
  branch: string | null;
  /** Empty without a plan or tasks. The side bar draws them while the session works. */
  segments: Segment[];
  /** Such as `7 files`. */
  changes: string | null;
  checks: Cell | null;
  /** The open pull request that matters most. */
  pull: (Cell & { url: string }) | null;
  /** Such as `2 unsent comments`. */
  comments: string | null;
  /** Lines of plain text. */
  hover: string;
  /** The words that menus match: `session live|ended read|unread` or `wait`, and then `pull` if it has one. */
  context: string;
}

export interface ListGroup {
  name: GroupName;
  title: string;
  count: number;
  rows: ListRow[];
  /** How many rows are folded away. */
  more: number;
}

export interface ListView {
  groups: ListGroup[];
  /** The count of Needs you, for the badge. */
  needsYou: number;
}
