import { groupsOf } from "../base/groups";
import { DAY } from "../base/time";
import type { PullRef } from "../pulls/reference";
import type { Branch } from "../pulls/remote";
import { type Verdict, type VerdictFacts, verdictOf } from "../receipt/verdict";
import type { AskingCall } from "../session/dialogs";
import type { Task } from "../session/events";
import { type Now, nowOf } from "../session/now";
import type { RepositoryLookup } from "../session/pullActions";
import { branchOf, DETACHED, worktreeOf } from "../session/pullActions";
import type { Registration } from "../session/registry";
import type { Session } from "../session/session";
import { cwdOf } from "../session/session";
import type { SharedFiles } from "../session/sharedFiles";
import type { LiveState, Stop } from "../session/stop";
import { ownTitles, titleOf } from "../session/title";
import type { Digest } from "./digest";
import { OPEN } from "./history";
import type { DerivedPlan } from "./plans";
import type { TrackedPlan } from "./tracked";

/** For this long after a session ends, a pull request that is opened from its branch is found. */
const BRANCH_WATCH_MS = DAY;

export type SessionState = "working" | "waiting" | "idle" | "ended";

/** What the surfaces need to know of a session. */
export interface SessionSummary {
  id: string;
  configDir: string;
  cwd: string;
  /** The name of its repository, or else of its folder. */
  repository: string;
  title: string;
  /** The title, if the user gave it. It then also stands for the title of the session's plan. */
  name: string | null;
  /** The title for others to read, which is never a prompt. */
  heading: string;
  state: SessionState;
  /** Null unless it is live and has been read. */
  now: Now | null;
  registration: Registration | null;
  /** Whether the session last ran in Anthropic's chat panel. */
  inChatPanel: boolean;
  activeAt: number;
  promptedAt: number | null;
  typedAt: number;
  /** The plan that it works on now. */
  plan: string | null;
  planning: boolean;
  tasks: readonly Task[];
  recap: Digest["recap"];
  /** The start of the last thing that the agent said, as Markdown with secrets masked. */
  lastWords: string;
  /** Changes whenever one of its transcripts does. */
  revision: string;
  pulls: PullRef[];
  /** The pull requests that it created. */
  opened: PullRef[];
  /** The pull requests that it only looked at, the latest first. */
  offered: PullRef[];
  /** Null unless it worked on a branch of its own lately. */
  branch: Branch | null;
  /** The branch that was checked out last, and the name of the worktree that the agent made, if it is in one. */
  checkout: { branch: string | null; worktree: string | null };
  /** Empty unless it is live. */
  sharedFiles: SharedFiles[];
  pushedAt: number;
  branchWork: Digest["branchWork"];
  hasEdited: boolean;
  stop: Stop | null;
  /** The main agent's call whose dialog is known to be on screen. */
  callOnScreen: AskingCall | null;
  turnEndedAt: number | null;
  hasTurnEnded: boolean;
  /** Null until its turn has ended, and where there is nothing to judge. */
  verdict: Verdict | null;
  changedFiles: number;
  /** Null if no check has passed. */
  editsSincePass: number | null;
  /** `unread` and `hidden` come from the user's marks. */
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

/** The registry tells no notice from a menu, and says `idle` until a wake-up, although the agent will go on by itself. */
function stateOf(registration: Registration | null, stop: Stop | null, now: Now | null): SessionState {
  if (registration === null) return "ended";
  if (registration.activity === "menu" && stop?.kind === "question") return "waiting";
  return STATES[registration.activity] === "idle" && now?.wakeUp ? "working" : STATES[registration.activity];
}

/** A session that waits only for background commands has ended its turn, but not one whose subagents write on. */
export function hasTurnEnded({ registration, header }: Session, { activeAt }: Digest): boolean {
  if (registration?.activity === "background") return activeAt <= header.activeAt;
  return registration === null || STATES[registration.activity] === "idle";
}

/** The plan that a session works on. `isShared`: another listed session works on it too. */
interface CurrentPlan {
  id: string;
  title: string;
  isShared: boolean;
}

/** Each listed session's current plan, by the session's id. */
export function currentPlans(
  derived: readonly DerivedPlan[],
  isListed: (session: string) => boolean,
): Map<string, CurrentPlan> {
  const planOf = new Map<string, TrackedPlan>();
  for (const { plan, spans } of derived)
    for (const { session, until } of spans) if (until === OPEN && isListed(session)) planOf.set(session, plan);
  return new Map(
    groupsOf([...planOf], ([, plan]) => plan).flatMap((onPlan) =>
      onPlan.map(([session, { id, title }]) => [session, { id, title, isShared: onPlan.length > 1 }] as const),
    ),
  );
}

interface Surroundings {
  digest: Digest;
  /** Null for a session that has ended, or has not been read yet. */
  live: LiveState | null;
  verdictFacts: VerdictFacts | null;
  /** The keys of what the user dismissed. */
  dismissed: readonly string[];
  plan: CurrentPlan | null;
  pulls: Pick<SessionSummary, "pulls" | "opened" | "offered">;
  sharedFiles: SharedFiles[];
  repositories: RepositoryLookup;
  now: number;
}

export function summarize(session: Session, surroundings: Surroundings): SessionSummary {
  const { id, configDir, header, registration, revision } = session;
  const { digest, live, verdictFacts, dismissed, plan, pulls, sharedFiles, repositories, now } = surroundings;
  const { planning, tasks, recap, pushedAt, branchWork, hasEdited } = digest;
  const { changedFiles, editsSincePass } = verdictFacts ?? digest;
  const titles = ownTitles(session, digest.forkTitle);
  const title = titleOf(session, titles, plan);
  const isRecent = registration !== null || now - header.activeAt < BRANCH_WATCH_MS;
  const current = live && registration && nowOf(live.activity, registration, now);
  const state = stateOf(registration, live?.stop ?? null, current);
  const isAtDialog = state === "waiting";
  return {
    id,
    configDir,
    cwd: cwdOf(session),
    repository: repositories.nameOf(cwdOf(session)),
    title,
    name: titles.user || null,
    heading: title === titles.prompt ? "Claude Code session" : title,
    state,
    now: current,
    registration,
    inChatPanel: header.inChatPanel,
    activeAt: digest.activeAt || (registration?.startedAt ?? 0),
    promptedAt: header.promptedAt,
    typedAt: header.typedAt,
    plan: plan?.id ?? null,
    planning,
    tasks,
    recap,
    lastWords: header.lastWords,
    revision,
    ...pulls,
    branch: isRecent ? branchOf(session, repositories) : null,
    checkout: {
      branch: header.branch === DETACHED ? null : header.branch,
      worktree: worktreeOf(session, repositories),
    },
    sharedFiles,
    pushedAt,
    branchWork,
    hasEdited,
    stop: live?.stop ?? null,
    callOnScreen: live?.callOnScreen ?? null,
    turnEndedAt: registration ? (live?.turnEndedAt ?? null) : header.turnEndedAt,
    hasTurnEnded: !isAtDialog && hasTurnEnded(session, digest),
    verdict: isAtDialog ? null : verdictFacts && verdictOf(verdictFacts, dismissed),
    changedFiles,
    editsSincePass,
    unread: false,
    hidden: false,
  };
}
