// What a session's whole transcripts add to its header. It is small enough to remember of every session.

import { isWithin } from "../base/paths";
import { promptTitle } from "../language/promptTitle";
import type { RecordedPullAction } from "../pulls/action";
import { checkRunsIn } from "../receipt/runs";
import { editsSincePassIn } from "../receipt/verdict";
import type { Header } from "../session/header";
import type { EventsAt } from "../session/origins";
import { promptAt } from "../session/origins";
import { logPullLink } from "../session/pullWork";
import type { SessionLog, Transcripts } from "../session/session";
import { ownRecords } from "../session/session";
import type { TurnState } from "../session/turnState";
import { BEFORE_FIRST_TURN } from "../session/turnState";
import type { Work, WorkOf } from "../session/work";
import type { PlanEvent, WorkLog } from "../session/workLog";
import { emptyLog } from "../session/workLog";
import { planEventsOf } from "./givenFiles";

export interface Digest extends Pick<TurnState, "planning" | "tasks" | "recap" | "note" | "handoffAt" | "replies"> {
  /** When the session or one of its subagents last wrote. */
  activeAt: number;
  /** The title that a fork's first prompt of its own gives. */
  forkTitle: string;
  planEvents: PlanEvent[];
  pullActions: RecordedPullAction[];
  pushedAt: number;
  branchWork: WorkLog["branchWork"];
  hasEdited: boolean;
  /** Counted by paths alone, so a file that was edited back to its old text is among them. */
  changedFiles: number;
  /** Null if no check has passed. */
  editsSincePass: number | null;
}

/** Stands in for the digest of a session whose work has not been read yet. */
export function digestOfHeader({ activeAt, links }: Header): Digest {
  const log = emptyLog();
  for (const { url, at } of links) logPullLink(log, url, at);
  return {
    ...turnFactsOf(BEFORE_FIRST_TURN),
    activeAt,
    forkTitle: "",
    planEvents: [],
    pullActions: log.pullActions,
    pushedAt: 0,
    branchWork: [],
    hasEdited: false,
    changedFiles: 0,
    editsSincePass: null,
  };
}

function turnFactsOf(state: TurnState): Pick<Digest, keyof Digest & keyof TurnState> {
  const { planning, tasks, recap, note, handoffAt, replies } = state;
  return { planning, tasks, recap, note, handoffAt, replies };
}

const editsIn = (work: readonly Work[]): WorkOf<"edit">[] => work.filter((one) => one.kind === "edit");

function allPlanEvents({ main, subagents }: Transcripts, work: readonly Work[], eventsAt: EventsAt): PlanEvent[] {
  const seenByGit = editsIn(work).filter(({ blobs, doubt }) => blobs && !doubt);
  const own = planEventsOf(main.log, [...seenByGit, ...subagents.flatMap(({ log }) => editsIn(log.work))], eventsAt);
  // A subagent may be the only one to read the plan. In a session with a plan of its own, what it reads is background.
  const hasPlan = own.some(({ kind }) => kind === "presented" || kind === "continued" || kind === "carriedOut");
  const delegated = subagents
    .flatMap(({ log }) =>
      planEventsOf(
        log,
        seenByGit.filter(({ call }) => log.runs.some((run) => run.call === call)),
        eventsAt,
      ),
    )
    .filter((event) => (event.kind === "edited" ? !event.draft : event.kind === "carriedOut" && !hasPlan));
  return [...own, ...delegated];
}

function forkTitleOf({ main, forkedAt }: Transcripts, eventsAt: EventsAt): string {
  for (const given of forkedAt === 0 ? [] : main.log.given) {
    const title = given.kind === "prompt" && given.at > forkedAt && promptTitle(promptAt(given.origin, eventsAt));
    if (title) return title;
  }
  return "";
}

/** What is in `configDirs`, such as a plan or a memory, is no change to the project. */
export function digestOf(
  transcripts: Transcripts,
  { work }: SessionLog,
  eventsAt: EventsAt,
  configDirs: readonly string[],
): Digest {
  const { main, subagents, forkedAt } = transcripts;
  const all = [main, ...subagents];
  const edited = new Set(editsIn(work).map(({ path }) => path));
  const { note } = main.state;
  return {
    ...turnFactsOf(main.state),
    note: note && note.at > forkedAt ? note : null,
    activeAt: Math.max(...all.map(({ header }) => header.activeAt)),
    forkTitle: forkTitleOf(transcripts, eventsAt),
    // A fork stays on its parent's plan, so the plan events that it has copied count.
    planEvents: allPlanEvents(transcripts, work, eventsAt),
    pullActions: ownRecords(transcripts, (log) => log.pullActions).map((action) => ({ ...action })),
    pushedAt: Math.max(...all.map(({ log }) => log.pushedAt)),
    branchWork: ownRecords(transcripts, (log) => log.branchWork),
    hasEdited: edited.size > 0,
    changedFiles: [...edited].filter((path) => !configDirs.some((folder) => isWithin(path, folder))).length,
    editsSincePass: editsSincePassIn(checkRunsIn(work)),
  };
}
