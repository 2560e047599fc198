// Holds a session's log to what git shows: adds what only git has seen, and takes out what was undone.

import { withoutWorktree } from "../../base/fileKinds";
import { isWithin, pathKey, relativeTo } from "../../base/paths";
import type { SessionLog } from "../../session/session";
import type { Move, SessionWork, Work, WorkOf } from "../../session/work";
import { justAfter } from "../../session/work";
import type { SeenEdit } from "./attribution";
import { CLOCK_SLACK_MS, seenEdit, workOfVersions } from "./attribution";
import type { CommittedFile, FileVersion, GitRecord, OwnCommit } from "./record";

type Edit = SessionWork & WorkOf<"edit">;
type Committed = CommittedFile & { commit: OwnCommit };

/** All that is known of one file. */
interface FileFacts {
  path: string;
  edits: Edit[];
  versions: FileVersion[];
  committed: Committed[];
}

function factsByFile({ work }: SessionLog, { commits, checkout, folder }: GitRecord): FileFacts[] {
  const files = new Map<string, FileFacts>();
  const factsOf = (path: string): FileFacts => {
    const key = pathKey(path);
    return files.get(key) ?? (files.set(key, { path, edits: [], versions: [], committed: [] }).get(key) as FileFacts);
  };
  const edits = work.filter((one) => one.kind === "edit");
  for (const edit of edits) factsOf(edit.path).edits.push(edit);
  for (const version of checkout?.versions ?? []) factsOf(version.path).versions.push(version);
  // A commit may have been made in another worktree, such as a subagent's, where the file has another path.
  const inWorktrees = new Map(edits.map(({ path }) => [withoutWorktree(relativeTo(folder, path)), path]));
  const outside = edits.map(({ path }) => path).filter((path) => !isWithin(path, folder));
  for (const commit of commits) {
    for (const file of commit.files) {
      const name = relativeTo(folder, file.path);
      const twin = inWorktrees.get(name) ?? outside.find((path) => pathKey(path).endsWith(pathKey(`/${name}`)));
      const path = files.get(pathKey(file.path))?.edits.length ? file.path : (twin ?? file.path);
      factsOf(path).committed.push({ ...file, path, commit });
    }
  }
  return [...files.values()];
}

/** A commit does not say when its files changed. The likeliest call is the last one before it that could write them. */
function editOfCommit(session: string, file: Committed, since: number, { runs, work }: SessionLog): Edit {
  const { commit } = file;
  const isBefore = ({ at }: { at: number }): boolean => since < at && at <= commit.at;
  const mover = work.findLast(
    (one) =>
      one.kind === "command" &&
      isBefore(one) &&
      one.moves.some(({ from, to }) => [from, to ?? from].some((end) => isWithin(file.path, end))),
  );
  const writer = runs.findLast((run) => (mover ? run.at === mover.at : isBefore(run) && run.writes === "files"));
  return { ...seenEdit(session, file, "commit", writer ?? commit), ...(writer === undefined && { isUndated: true }) };
}

/** A command may have changed a file before its first edit, while Waypoint was not looking. */
function editBeforeFirst(
  session: string,
  { path, edits: [first], versions: [version] }: FileFacts,
  record: GitRecord,
  log: SessionLog,
): Edit[] {
  const start = record.checkout?.starts.find((one) => one.path === path);
  const run = log.runs.find(({ call }) => call === start?.call);
  if (!start || !run || !first || !version || version.at < run.at + CLOCK_SLACK_MS || start.blob === version.before)
    return [];
  return [seenEdit(session, { path, before: version.before, blob: start.blob, added: 0, removed: 0 }, "command", run)];
}

/** The time from which on the session's changes to a file are undone, if any are. */
function undoneSince(facts: FileFacts, own: readonly Edit[], { checkout }: GitRecord): number | null {
  const { path, versions, committed } = facts;
  const [first, last, now] = [own[0], own.at(-1), versions.at(-1)];
  if (!checkout || !first || !last || !now || checkout.watchedUntil < last.at) return null;
  if (checkout.shelved.some((one) => one.path === path)) return null;

  const atFirst = versions.findIndex(({ at, blob }) =>
    first.blobs ? blob === first.blobs.after : at >= (first.startedAt ?? first.at) - CLOCK_SLACK_MS,
  );
  const starts = [
    first.blobs ? first.blobs.before : checkout.starts.find((one) => one.path === path)?.blob,
    first.created ? null : undefined,
    committed[0]?.before,
    // Git knows nothing of an ignored file, whose `before` is null as a new file's is.
    versions[atFirst]?.before ?? undefined,
    versions[atFirst - 1]?.blob,
  ];
  const lastCommitted = committed.at(-1);
  // A merge takes the commits and not the checkout, so a commit's change stands until another commit undoes it.
  if (starts.includes(now.blob))
    return lastCommitted && !starts.includes(lastCommitted.blob) ? lastCommitted.commit.at : 0;
  return lastCommitted?.blob === now.blob && now.at > lastCommitted.commit.at ? lastCommitted.commit.at : null;
}

/** A switch of branch after the last commit puts the work aside or brings it back, and changes nothing in it. */
function isBranchSwitch({ at, blob, isClean }: FileVersion, committed: readonly Committed[]): boolean {
  const [first, last] = [committed[0], committed.at(-1)];
  return isClean && last !== undefined && at > last.commit.at && (blob === last.blob || blob === first?.before);
}

/** One file's edits as git bears them out, with the changes of others. */
function workOnFile(facts: FileFacts, record: GitRecord, log: SessionLog): SessionWork[] {
  const { session } = record;
  const { path, edits, versions, committed } = facts;
  const changed = versions.filter((version) => !isBranchSwitch(version, committed));
  const seen = workOfVersions(session, changed, edits, committed, log);
  const seenEdits = seen.filter((one) => one.kind === "edit");
  // The checkout has the text of a change that the transcript only names.
  const logged = edits.filter(({ call, by }) => by === undefined || !seenEdits.some((one) => one.call === call));
  const own: Edit[] = [...editBeforeFirst(session, facts, record, log), ...logged, ...seenEdits];
  committed.forEach((file, index) => {
    const since = committed[index - 1]?.commit.at ?? 0;
    const isExplained = own.some(
      ({ at, by, added, removed }) => since < at && at <= file.commit.at && (!by || added + removed > 0),
    );
    if (!isExplained) own.push(editOfCommit(session, file, since, log));
  });
  own.sort((a, b) => a.at - b.at);

  const outside = seen.filter((one) => one.kind !== "edit");
  const since = undoneSince(facts, own, record);
  if (since === null) return [...own, ...outside];
  // A check that ran on the change no longer speaks for the code. One from before it does again, unless the file has
  // gone back to before a commit.
  const from = own.find(({ at }) => at > since)?.at ?? Number.POSITIVE_INFINITY;
  const until = versions.at(-1)?.at ?? 0;
  const wasChecked = log.work.some(
    (one) => one.kind === "command" && one.checks.length > 0 && from < one.at && one.at < until,
  );
  const undoesCommit =
    since > 0 && from !== Number.POSITIVE_INFINITY && versions.at(-1)?.blob !== committed.at(-1)?.blob;
  const undoing: SessionWork[] = wasChecked || undoesCommit ? [{ kind: "outside", session, at: until, path }] : [];
  return [...own.filter(({ at }) => at <= since), ...outside.filter(({ at }) => at < from), ...undoing];
}

/**
 * A command's text only suggests what it moved and removed. Where git has seen those files, a move stays for each file
 * that left one path and came to the other, and the rest is for git's own edits to tell.
 */
function withConfirmedMoves(work: readonly SessionWork[], { folder }: GitRecord): SessionWork[] {
  const seen = work.filter((one): one is SeenEdit => one.kind === "edit" && one.blobs !== undefined);
  const replaced = new Map<SessionWork, SessionWork[]>();
  const confirmed = ({ from, to }: Move, command: WorkOf<"command">): Move[] => {
    const gone = seen.filter((one) => one.deleted && one.call === command.call && isWithin(one.path, from));
    if (gone.length === 0) return command.isSeen && isWithin(from, folder) ? [] : [{ from, to }];
    return gone.flatMap((left) => {
      const path = to && to + left.path.slice(from.length);
      const [arrived, ...later] = work
        .filter((one) => one.kind === "edit")
        .filter((one) => one.path === path && one.at >= left.at);
      if (!path || arrived === undefined) return [];
      replaced.set(left, []);
      if (arrived.blobs) {
        const blobs = { ...arrived.blobs, before: left.blobs.before };
        const count = blobs.before === blobs.after && later.length === 0 && { added: 0, removed: 0 };
        replaced.set(arrived, [{ ...arrived, ...count, at: justAfter(command.at), created: false, blobs }]);
      }
      return { from: left.path, to: path };
    });
  };
  const moved = work.map((one) =>
    one.kind === "command" && one.moves.length > 0
      ? { ...one, moves: one.moves.flatMap((move) => confirmed(move, one)) }
      : one,
  );
  return moved.flatMap((one) => replaced.get(one) ?? one);
}

export function reconcile(log: SessionLog, record: GitRecord | undefined): SessionLog {
  if (record === undefined) return log;
  const { session, settled, checkout } = record;
  // Git may have shown a commit while its command still ran, and so before the transcript told of it.
  const isToldByGit = ({ at, sha }: WorkOf<"commit">): boolean =>
    settled.includes(at) || (sha !== null && record.commits.some((commit) => commit.sha.startsWith(sha)));
  const commits = record.commits.map(
    ({ sha, subject: text, at, pushed }): SessionWork => ({
      kind: "commit",
      session,
      at,
      text,
      sha,
      branch: null,
      amends: false,
      pushed,
    }),
  );
  const wasWatched = ({ at }: Work): boolean => at <= (checkout?.watchedUntil ?? 0);
  const rest = log.work
    .filter((one) => one.kind !== "edit" && !(one.kind === "commit" && isToldByGit(one)))
    .map((one) => (one.kind === "command" && wasWatched(one) ? { ...one, isSeen: true as const } : one));
  const edits = factsByFile(log, record).flatMap((facts) => workOnFile(facts, record, log));
  const byTime = (a: SessionWork, b: SessionWork): number => a.at - b.at;
  const work = withConfirmedMoves([...rest, ...commits, ...edits].sort(byTime), record).sort(byTime);
  return { ...log, work };
}
