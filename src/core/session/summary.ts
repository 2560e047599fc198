import type { PullRef } from "../pulls/reference";
import type { Branch } from "../pulls/remote";
import { type AskingCall, callOnScreen } from "./dialogs";
import type { Task } from "./events";
import { cwdOf, type JoinedSession } from "./joined";
import { type FailedCheck, failedCheckOf, turnEndOf } from "./outcome";
import { DETACHED } from "./pullActions";
import type { Registration } from "./registry";
import type { Session } from "./session";
import type { SharedFiles } from "./sharedFiles";
import { type Stop, stopOf } from "./stop";
import { titleOf } from "./title";

export type SessionState = "working" | "waiting" | "idle" | "ended";

/** What the surfaces need to know of a session. */
export interface SessionSummary {
  id: string;
  configDir: string;
  cwd: string;
  title: string;
  /** The title for others to read, which is never a prompt. */
  heading: string;
  state: SessionState;
  registration: Registration | null;
  activeAt: number;
  promptedAt: number | null;
  typedAt: number;
  /** The plan that it works on now. */
  plan: string | null;
  planning: boolean;
  tasks: Task[];
  recap: Session["recap"];
  /** The start of the last thing that the agent said, as Markdown with secrets masked. */
  lastWords: string;
  /** Changes whenever one of its transcripts does. */
  revision: string;
  pulls: PullRef[];
  /** Those that it created. */
  opened: PullRef[];
  /** Those that it only looked at, the latest first. */
  offered: PullRef[];
  /** Null unless it worked on a branch of its own lately. */
  branch: Branch | null;
  /** The branch that was checked out last, and the name of the worktree that the agent made, if it is in one. */
  checkout: { branch: string | null; worktree: string | null };
  /** Empty unless it is live. */
  sharedFiles: SharedFiles[];
  pushedAt: number;
  branchWork: Session["branchWork"];
  hasEdited: boolean;
  stop: Stop | null;
  /** The main agent's call whose dialog is known to be on screen. */
  callOnScreen: AskingCall | null;
  turnEndedAt: number | null;
  failedCheck: FailedCheck | null;
  /** These two come from the user's marks. */
  unread: boolean;
  hidden: boolean;
}

const STATES: Record<Registration["activity"], SessionState> = {
  starting: "idle",
  busy: "working",
  background: "working",
  idle: "idle",
  menu: "idle",
  permission: "waiting",
  question: "waiting",
};

export function summarize(
  session: JoinedSession,
  plan: { id: string; title: string; isShared: boolean } | null,
  pulls: Pick<SessionSummary, "pulls" | "opened" | "offered" | "branch">,
  worktree: string | null,
  sharedFiles: SharedFiles[],
): SessionSummary {
  const { id, configDir, main, subagents, registration } = session;
  const title = titleOf(session, plan);
  return {
    id,
    configDir,
    cwd: cwdOf(session),
    title,
    heading: title === main.titles.prompt ? "Claude Code session" : title,
    state: registration === null ? "ended" : STATES[registration.activity],
    registration,
    activeAt: Math.max(main.activeAt, ...subagents.map(({ activeAt }) => activeAt)) || (registration?.startedAt ?? 0),
    promptedAt: main.promptedAt,
    typedAt: main.typedAt,
    plan: plan?.id ?? null,
    planning: main.planning,
    tasks: main.tasks,
    recap: main.recap,
    lastWords: main.lastWords,
    revision: session.revision,
    ...pulls,
    checkout: { branch: main.branch === DETACHED ? null : main.branch, worktree },
    sharedFiles,
    pushedAt: Math.max(main.pushedAt, ...subagents.map(({ pushedAt }) => pushedAt)),
    branchWork: [main, ...subagents].flatMap(({ branchWork }) => branchWork),
    hasEdited: [main, ...subagents].some(({ changedFiles }) => changedFiles.length > 0),
    stop: registration && stopOf(session, registration),
    callOnScreen: registration && callOnScreen(session, registration),
    turnEndedAt: turnEndOf(session),
    failedCheck: failedCheckOf(session),
    unread: false,
    hidden: false,
  };
}
