// Finds what has changed in a live session's working tree.

import { lstat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { eventsAt } from "../../agents/claude/tail";
import { withoutWorktree } from "../../core/base/fileKinds";
import { groupBy } from "../../core/base/groups";
import { baseName, isWithin, relativeTo } from "../../core/base/paths";
import { MINUTE } from "../../core/base/time";
import { linesOf } from "../../core/changes/hunks";
import { applied } from "../../core/changes/replay";
import { TEXT_LIMIT } from "../../core/changes/wholeTexts";
import type { CheckoutRecord, FileStart, FileVersion, OwnCommit } from "../../core/receipt/git/record";
import { editSourceOf } from "../../core/session/origins";
import type { SessionLog } from "../../core/session/session";
import { hashOf } from "../../store/cache";
import { blobIdOf, blobsInHead, changesSince, type dirtyFiles, readCheckedOut } from "../../system/gitFiles";

/** Past this many, a file is left for the session's commits to tell of. */
const FILES_LOOKED_AT = 5000;
const VERSIONS_OF_A_FILE = 16;

export interface CheckoutQuestion {
  folder: string;
  log: SessionLog;
  earlier: CheckoutRecord | null;
  commits: readonly OwnCommit[];
  /** HEAD as it was when the session began. */
  base: string;
  shelved: readonly string[];
  dirty: ReturnType<typeof dirtyFiles>;
  claimOn(path: string, at: number): FileVersion["claim"];
  scriptOf(call: string): string;
}

/** `mv` keeps a file's modification time, so its change time counts too. A removed file has its nearest folder's. */
async function changeOf(path: string): Promise<{ at: number; size: number | null }> {
  const stats = await lstat(path).catch(() => null);
  if (stats && !stats.isDirectory()) return { at: stats.ctimeMs, size: stats.size };
  return { at: stats ? stats.mtimeMs : dirname(path) === path ? 0 : (await changeOf(dirname(path))).at, size: null };
}

/** A file that is too large to show is told from its other versions by its size and time. */
function contentOf(path: string, size: number, at: number): { blob: string; lines: number } {
  const bytes = readCheckedOut(path, TEXT_LIMIT);
  if (bytes === null) return { blob: hashOf(`${size} ${at}`), lines: 0 };
  return { blob: blobIdOf(bytes), lines: bytes.includes(0) ? 0 : linesOf(bytes.toString()).length };
}

/** The text before each file's first edit is read once. */
function startsOf({ log, earlier, folder, scriptOf }: CheckoutQuestion): FileStart[] {
  const starts = new Map(earlier?.starts.map((start) => [start.path, start]));
  const seen = new Set(starts.keys());
  for (const edit of log.work) {
    if (edit.kind !== "edit" || seen.has(edit.path) || !isWithin(edit.path, folder)) continue;
    const { path, at, created } = edit;
    seen.add(path);
    if (at < (earlier?.watchedUntil ?? 0) - MINUTE || created) continue;
    const text = editSourceOf(edit, eventsAt)?.before;
    if (typeof text !== "string") continue;
    const namer = log.runs.findLast(
      (run) => run.at < at && run.writes === "files" && scriptOf(run.call).includes(baseName(path)),
    );
    starts.set(path, { path, blob: blobIdOf(Buffer.from(text)), call: namer?.call ?? null });
  }
  return [...starts.values()];
}

/** A checkout or a save may write the same text again, so a file that is as its last edit left it has that edit's time. */
function writtenAt({ work }: SessionLog, { path, at, blob }: Pick<FileVersion, "path" | "at" | "blob">): number {
  const edit = work.findLast((one) => one.kind === "edit" && one.path === path);
  if (edit?.kind !== "edit" || at <= edit.at) return at;
  const source = editSourceOf(edit, eventsAt);
  const text = source && (source.after ?? (source.before === null ? null : applied(source.before, source)));
  return typeof text === "string" && blobIdOf(Buffer.from(text)) === blob ? edit.at : at;
}

export async function lookAtCheckout(question: CheckoutQuestion): Promise<CheckoutRecord> {
  const { folder, log, earlier, commits, base, claimOn } = question;
  const watchedUntil = Date.now();
  const known = groupBy(earlier?.versions ?? [], ({ path }) => path);
  const [dirty, sinceBase] = await Promise.all([question.dirty, changesSince(folder, base)]);
  const touched = [...log.work.filter((one) => one.kind === "edit"), ...commits.flatMap(({ files }) => files)]
    .map(({ path }) => path)
    .concat([...known.keys()])
    .filter((path) => isWithin(path, folder) && withoutWorktree(relativeTo(folder, path)) === relativeTo(folder, path))
    .map((path) => relativeTo(folder, path).replaceAll("\\", "/"));
  const names = [...new Set([...touched, ...dirty.keys(), ...sinceBase.keys()])].slice(0, FILES_LOOKED_AT);
  const inHead = await blobsInHead(
    folder,
    names.filter((name) => !dirty.has(name)),
  );

  async function versionsOf(name: string): Promise<FileVersion[]> {
    const path = join(folder, name);
    const versions = known.get(path) ?? [];
    const [last, { at, size }] = [versions.at(-1), await changeOf(path)];
    const headBlob = inHead.get(name) ?? null;
    // An ignored file is in neither HEAD nor the status, and neither is one that came and went.
    const isClean = !dirty.has(name) && (headBlob !== null) === (size !== null);
    if (last?.isClean === isClean && (size === null ? last.blob === null : last.at === at))
      return versions.with(-1, { ...last, claim: last.claim ?? claimOn(path, last.at) });

    const content = isClean || size === null ? null : contentOf(path, size, at);
    const blob = isClean ? headBlob : (content?.blob ?? null);
    if (last?.blob === blob && last.isClean === isClean) return versions;
    const change = dirty.get(name) ?? sinceBase.get(name) ?? { before: headBlob, added: 0, removed: 0 };
    const added = change.before === null && content ? content.lines : change.added;
    const changedAt = last ? at : writtenAt(log, { path, at, blob });
    const version = {
      path,
      at: changedAt,
      blob,
      before: change.before,
      added,
      removed: change.removed,
      isClean,
      claim: claimOn(path, changedAt),
    };
    // The first versions tell how the file began, and the latest how it stands.
    return [...versions.toSpliced(VERSIONS_OF_A_FILE / 2, versions.length < VERSIONS_OF_A_FILE ? 0 : 1), version];
  }

  const versions: FileVersion[] = [];
  for (const name of names) versions.push(...(await versionsOf(name)));
  const shelved = [...new Set(question.shelved)].map((name) => ({ path: join(folder, name) }));
  return { watchedUntil, versions, starts: startsOf(question), shelved };
}
