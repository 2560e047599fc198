// Tells who made each change that the checkout showed, by the file's time against the times of the session's calls.

import { isWithin } from "../../base/paths";
import type { SessionLog } from "../../session/session";
import type { ToolRun } from "../../session/toolRuns";
import type { SessionWork, WorkOf } from "../../session/work";
import { justBefore } from "../../session/work";
import type { CommittedFile, FileVersion } from "./record";

/** A file system's clock is a little coarser than a transcript's. */
export const CLOCK_SLACK_MS = 20;
/** A person may well save a file while a command takes this long, or waits this long for their permission. */
const LONG_RUN_MS = 60_000;

const DOUBTS = {
  shared: "Another session's command ran at the same time, and may have made this change.",
  long: "It changed while a long command ran, so someone else may have made this change.",
  background: "A command in the background, or someone else, made this change.",
  mixed: "Someone else has changed this file too, and the diff may hold their lines.",
};

export type SeenEdit = SessionWork & WorkOf<"edit"> & { blobs: NonNullable<WorkOf<"edit">["blobs"]> };

export const isWithinRun = (at: number, run: Pick<ToolRun, "startedAt" | "at">): boolean =>
  run.startedAt - CLOCK_SLACK_MS <= at && at <= run.at + CLOCK_SLACK_MS;

/** An edit that git tells of. It stands just before the end of its call, as those do that Claude Code records. */
export function seenEdit(
  session: string,
  file: CommittedFile,
  by: "command" | "commit",
  run: Pick<ToolRun, "call" | "at">,
): SeenEdit {
  const { path, before, blob, added, removed } = file;
  const ends = { created: before === null, ...(blob === null && { deleted: true as const }) };
  const blobs = { before, after: blob };
  return {
    kind: "edit",
    session,
    at: justBefore(run.at),
    path,
    lead: "",
    marks: false,
    added,
    removed,
    ...ends,
    by,
    call: run.call,
    blobs,
  };
}

/** A removed file has no time of its own, and its folder's moves on. A command that names it tells better. */
function runBehind({ path, at, blob }: FileVersion, { work, runs }: SessionLog): ToolRun | undefined {
  const removes = (one: SessionWork): boolean =>
    one.kind === "command" && one.moves.some(({ from }) => isWithin(path, from));
  const removers = blob === null ? work.filter(removes) : [];
  const remover = runs.findLast(
    (run) => run.startedAt <= at + CLOCK_SLACK_MS && removers.some((one) => one.at === run.at),
  );
  if (remover) return remover;
  const during = runs.filter((run) => isWithinRun(at, run));
  return during.findLast(({ writes }) => writes === "files") ?? during.at(-1);
}

/** A command that was left in the background in the turn that still ran at that time. */
function backgroundRunAt(at: number, { work, runs }: SessionLog): ToolRun | undefined {
  const turnStart = work.findLast((one) => one.kind === "prompt" && one.at <= at)?.at ?? 0;
  const nextStart = work.find((one) => one.kind === "prompt" && one.at > at)?.at ?? Number.POSITIVE_INFINITY;
  if (!work.some((one) => at < one.at && one.at < nextStart)) return undefined;
  return runs.findLast((run) => run.runsOn && run.writes === "files" && turnStart < run.at && run.at < at);
}

/** The work that one file's versions add to the log: the session's own changes, and those of others. */
export function workOfVersions(
  session: string,
  versions: readonly FileVersion[],
  edits: readonly (SessionWork & WorkOf<"edit">)[],
  committed: readonly CommittedFile[],
  log: SessionLog,
): SessionWork[] {
  let isMixed = false;
  return versions.flatMap((version, index): SessionWork | SessionWork[] => {
    const { path, at, blob, isClean, claim } = version;
    const previous = versions[index - 1];
    if (previous?.blob === blob) return [];
    if (at < (log.work[0]?.at ?? 0)) {
      isMixed = !isClean;
      return [];
    }
    const during = claim === "theirs" ? undefined : runBehind(version, log);
    // A call's result comes after its write, so the first edit to end after the change may be what made it.
    const edit = edits.find((one) => one.at >= at - CLOCK_SLACK_MS);
    const isTold = edit !== undefined && (edit.by === undefined || edit.added + edit.removed > 0);
    if (isTold && claim !== "theirs" && (during ? edit.at <= during.at : at >= (edit.startedAt ?? 0) - CLOCK_SLACK_MS))
      return [];

    const run = during ?? (claim === "theirs" ? undefined : backgroundRunAt(at, log));
    const isOwnText = !isClean || committed.some((file) => file.blob === blob);
    if (run === undefined || (run.brings && (run.writes !== "files" || !isOwnText))) {
      isMixed ||= !isClean && run === undefined;
      return run?.brings === "stash" ? [] : { kind: "outside", session, at: run ? justBefore(run.at) : at, path };
    }
    const isLong = run.at - run.startedAt > LONG_RUN_MS;
    const doubt =
      during === undefined ? "background" : claim === "shared" ? claim : isMixed ? "mixed" : isLong ? "long" : null;
    const own = seenEdit(session, version, "command", during ?? { call: run.call, at });
    return doubt ? { ...own, doubt: DOUBTS[doubt] } : own;
  });
}
