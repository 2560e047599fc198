import type { StepStatus } from "../plan/plan";
import type { Certainty } from "../queue/waits";
import type { Commit } from "../receipt/receipt";
import type { AttemptOutcome, DialogForm, ReplyBox } from "./forms";
import type { Intent, SpanName } from "./intent";

export type Layout = "sidebar" | "wide" | "compact";
export type Tone = "good" | "bad" | "attention" | "busy" | "muted";

/** A button, or a link in running text. */
export interface Action {
  label: string;
  intent: Intent;
  /** Shown on hover. */
  hint?: string;
  /** The page opens this, and does not post the intent. */
  reply?: ReplyBox;
}

/** An icon button, which shows when its row is pointed at. */
export interface Tool extends Action {
  icon: string;
}

/** Plain text with links. No part of it is ever markup. */
export type Phrase = (string | Action)[];

/** A codicon, with the words that stand for it in a screen reader. */
export interface Icon {
  name: string;
  tone: Tone;
  meaning: string;
}

export interface Tally {
  done: number;
  total: number;
}

export interface LineCounts {
  added: number;
  removed: number;
}

/** Whether the user has reviewed a file or a step since its last change. */
export interface Tick {
  checked: boolean;
  toggle: Intent;
}

export interface StepRow {
  label: string;
  title: string;
  status: StepStatus;
  icon: Icon;
  current: boolean;
  /** A guessed status is drawn hatched in the bar. */
  guessed: boolean;
  /** Ticked items, which are also the current step's own share of the bar. */
  tally: Tally | null;
  /** Items are listed for the current step alone. */
  items: { text: string; checked: boolean; open: Intent }[];
  /** Such as `1/3 files`, where progress is inferred. */
  files: string | null;
  /** The latest evidence for the current step. */
  latest: { icon: Icon; text: string; at: number; open: Intent | null } | null;
  /** Its own lines, which open its diff. */
  changes: (LineCounts & { open: Intent; tick: Tick }) | null;
  pulls: Action[];
  tools: Tool[];
  /** Null for a session's task, which has no line to open. */
  open: Intent | null;
}

export interface Headline {
  title: string;
  pinned: boolean;
  /** Such as `WP3 · 2 of 6 done`, or a plan-less session's state. */
  caption: string;
  /** Lists the evidence, when the caption rests on a guess. */
  why: Action | null;
  /** Null when there are no steps, and so no bar. */
  progress: (Tally & { percent: number }) | null;
}

/** Where the session works, and what it said last. */
export interface Activity {
  /** Such as `fix/upload · worktree upload`. Empty outside a repository. */
  place: string;
  state: string;
  /** Null while it works. */
  since: number | null;
  /** Empty until the turn has ended. */
  lastWords: string;
}

/** What a session at work is doing, such as `Editing limits.ts · 2 subagents`. */
export interface NowLine {
  icon: Icon;
  text: string;
  subagents: string | null;
  /** Null for a wake-up, which names its own time. */
  since: number | null;
  /** Such as `166k tokens`. */
  tokens: string | null;
}

export interface VerdictCard {
  icon: Icon;
  title: string;
  reason: string;
  action: Action;
}

export interface CheckRow {
  icon: Icon;
  /** Such as `Tests`. Absent where the row stands for no kind. */
  kinds?: string;
  /** Null in the row that says `not checked`. */
  command: string | null;
  /** Such as `2 failed`, or `in web · stale: 2 edits since`. */
  note: string;
  at: number | null;
  open: Intent | null;
  /** Tells its session of a failure. */
  reply?: ReplyBox;
}

export interface VerificationRow extends Omit<CheckRow, "command"> {
  text: string;
  isCommand: boolean;
  done: boolean;
  /** The tick is null unless the item is manual. */
  tick: Tick | null;
}

export interface VerificationView {
  /** Such as `2 of 4`. */
  progress: string;
  /** How many items wait for the user's tick. */
  forYou: number;
  /** Without the commands that are among the checks' own rows. */
  rows: VerificationRow[];
}

export interface FileRow {
  path: string;
  icon: Icon;
  name: string;
  folder: string;
  /** Such as `removed` or `hunks only`. */
  note: string;
  /** The path, and a sentence for each reservation about its diff. */
  hint: string;
  /** Null where they are not known. */
  lines: LineCounts | null;
  open: Intent;
  tick: Tick;
}

export interface CommitRow {
  sha: string;
  subject: string;
  push: Commit["push"];
}

export interface ChangesView {
  span: SpanName;
  spans: { name: SpanName; label: string }[];
  /** Such as `3 files`, or why there are none. */
  summary: string;
  lines: LineCounts | null;
  review: Action | null;
  files: FileRow[];
  /** How many have no row. */
  moreFiles: number;
  /** The oldest first. */
  commits: CommitRow[];
  earlierCommits: number;
  afterCommit: { text: string; names: string[] } | null;
  unseen: string[];
}

export interface ReviewView {
  /** Such as `2 of 5 steps`. Empty with no tick. */
  progress: string;
  /** `recipient` is null when they go to several sessions. */
  comments: { ids: string[]; recipient: string | null; label: string; show: Intent; send: Action } | null;
}

export interface WaitCard {
  key: string;
  icon: Icon;
  /** `Waiting on you`, `Probably waiting on you`, or the kind of its form. */
  heading: string;
  certainty: Certainty;
  /** The agent stands still until this is answered. */
  isDialog: boolean;
  /** Who waits, when that is not the live session in the panel. */
  owner: string | null;
  /** The owner, and where the wait comes from, such as `from a subagent`. */
  source: string | null;
  since: number;
  /** When a pull request was last seen, and why it cannot be polled now. */
  stale?: { since: number; cause: string };
  text: Phrase;
  /** A command that waits for permission. */
  code: string | null;
  /** A question's options, or a note's items. */
  lines: { icon: Icon; text: Phrase; tag: string | null; actions: Action[] }[];
  /** The whole wait in one line, for the layouts that have no more room. */
  brief: string;
  /** The first is the primary one. */
  actions: Action[];
  /** What a click on the wait does when it is folded to a line. It only shows something. */
  visit: Intent | null;
  form?: DialogForm;
  reply?: ReplyBox;
  /** Why it has no form, although answering is turned on. */
  notice?: string;
  /** What turning answering on would allow. */
  offer?: string;
}

export interface PullRow {
  link: Action;
  /** The forge's title, or the repository until the first poll. */
  title: string;
  icon: Icon;
  /** Such as `ci failed`, in the icon's tone. */
  need: string;
  /** What follows the need: failing checks, whose move it is, why the poll failed. */
  detail: Phrase;
  /** The need's cause alone, for a row of one line: why the poll failed, or else the failing checks. */
  cause: string;
  /** When the need was last confirmed, if polls have failed since. */
  staleSince: number | null;
  /** When polling resumes after a rate limit. */
  resumesAt: number | null;
  /** Merged or closed, and so drawn on one line. */
  over: boolean;
  actions: Action[];
  tools: Tool[];
}

export interface FindingRow {
  key: string;
  icon: Icon;
  message: string;
  /** What the row of its file or check says. */
  brief: string;
  proof: string;
  show: Action;
  tools: Tool[];
  /** The row that the finding sits on. Null when it is about the whole work, or its row is not listed. */
  place: { list: "steps" | "checks" | "files"; position: number } | null;
}

/** A few lines that sum up the time away. */
export interface SummaryCard {
  icon: Icon;
  heading: string;
  lines: Phrase[];
  actions: Action[];
}

/** Why there is nothing to show, where Waypoint looked, and what to do next. */
export interface EmptyState {
  reason: string;
  lookedIn: string[];
  advice: string;
  actions: Action[];
}

/** All that the panel draws. Times are epoch milliseconds, which the page shows as ages. */
export interface PanelView {
  layout: Layout | "auto";
  headline: Headline | null;
  verdict: VerdictCard | null;
  now: NowLine | null;
  activity: Activity | null;
  waits: WaitCard[];
  /** The count on the status bar. */
  needsYou: number;
  /** Stands for the waits that have no card, such as `2 others need you`. A click shows the next of them. */
  elsewhere: Action | null;
  away: SummaryCard | null;
  steps: StepRow[];
  /** Stands in for the steps when there are none. */
  empty: EmptyState | null;
  verification: VerificationView | null;
  checks: CheckRow[];
  /** The runs that have no row among the checks. `rows` are the latest of them. */
  earlierRuns: { count: number; rows: CheckRow[] };
  changes: ChangesView | null;
  findings: FindingRow[];
  review: ReviewView | null;
  /** The caption is such as `2 open, 1 merged`. */
  pulls: { rows: PullRow[]; caption: string; polledAt: number | null };
  /** Pull requests that the session only looked at. */
  offers: { link: Action; repository: string; actions: Action[] }[];
  /** How far a long read has come. */
  reading: string | null;
  /** One line for each thing that could not be read or reached. */
  problems: string[];
  /** Null without a plan. `waypoint status` prints it. */
  planFile: { path: string; changedAt: number } | null;
  /** What became of the latest answers and replies. */
  outcomes?: AttemptOutcome[];
}
