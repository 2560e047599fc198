// The list of sessions as plain data: `listView` in ./listView makes it, and the side bar and the overview draw it.
// No text in it is markup.

import type { StepStatus } from "../../plan/plan";
import type { Icon, Tone } from "../viewModel";
import type { GroupName } from "./groups";

/** Such as `Allow` and `git push`. The lead is drawn in its tone, or plainly if it has none, and is never cut off. */
export interface StateWords {
  lead: string;
  /** The start of the lead, where that is enough for a narrow place, such as `#52 ready`. */
  short?: string;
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

/** A fact with its icon, such as a cell of the overview. */
export interface Cell {
  text: string;
  tone: Tone;
  /** A codicon's name. */
  icon: string | null;
  /** Stands for `text`, beside the icon, where room is short. */
  short?: string;
}

/** A pull request, such as `#41 CI failed`. */
export interface PullCell extends Cell {
  url: string;
}

export interface ListRow {
  /** `session ID` or `wait KEY`, in whichever group the row is. */
  id: string;
  /** Null for a wait that has outlived its session. */
  session: string | null;
  /** The key of such a wait. */
  wait: string | null;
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
  /** The open pull requests: the one that matters most, then any that fail. */
  pulls: PullCell[];
  /** The pull request that the side bar names beside the state: one that fails, else the first that the state leaves out. */
  otherPull: PullCell | null;
  /** Such as `2 unsent comments`, or `2` where room is short. */
  comments: Cell | null;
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
