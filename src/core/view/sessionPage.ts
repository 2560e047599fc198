// What a session's page draws. No text of it is ever markup.

import type { Intent } from "./intent";
import type { LineCounts, Tone } from "./viewModel";

/** A commit's patch, or a plan as it was presented. Stored with open editors, so a name here never changes. */
export type TurnText = { kind: "commit"; sha: string } | { kind: "plan"; key: string };

/** One thing that a turn did. With an intent it is a link. */
export interface Fact {
  label: string;
  intent: Intent | { kind: "openText"; text: TurnText } | null;
  /** Plain words after the label. */
  note?: string;
  hint?: string;
  tone?: Tone;
  lines?: LineCounts;
}

export interface TurnView {
  number: number;
  at: number;
  prompt: string;
  /** The prompt without what an app put before it, if one did. */
  ownWords: string | undefined;
  lastWords: string;
  /** The plan's events, the changes, the checks, the commits and the pull requests. */
  facts: Fact[];
  /** The first files of a turn that changed several. */
  files: Fact[];
  /** The commits of a turn that made several. */
  commits: Fact[];
}

export interface SessionView {
  session: string;
  title: string;
  /** The repository and the branches. */
  places: string[];
  from: number;
  to: number;
  /** Null once the transcript is gone. */
  resume: { label: string; cwd: string; configDir: string } | null;
  notice: string | null;
  /** A turn that is far from the place being read is null. */
  turns: (TurnView | null)[];
}

export interface SessionPage {
  session: string;
  /** Null until the session has been read, and where it cannot be. */
  view: SessionView | null;
  /** Stands in for a missing view. */
  status: string;
  /** The turn to scroll to. A new `request` scrolls to it again. */
  target: { turn: number; request: string } | null;
}

export type SessionPageMessage =
  { kind: "ready" } | { kind: "resumeSession" } | { kind: "readNear"; turn: number } | NonNullable<Fact["intent"]>;
