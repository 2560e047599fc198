import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { isWithin } from "../../core/base/paths";
import type { Report } from "../../core/base/problem";
import type { Store } from "../../store/store";
import { ignore, tryReading } from "../../system/errors";
import { repositoryOf, worktreesOf } from "../../system/git";

/** What a tracker looks at. */
export interface Scope {
  /** The first holds Waypoint's own files. */
  configDirs: [string, ...string[]];
  /** The workspace's folders, or null for every folder. */
  folders: string[] | null;
  /** Whether the live sessions of other folders count too. */
  elsewhere: boolean;
  /** Reads only the transcripts in these of Claude Code's folders, also for trails. */
  projectFolders?: string[];
  /** Null for every age. */
  recentDays: number | null;
  /** How long a finished plan is kept. 0 prunes none. */
  keepFinishedDays: number;
  /** Whether git may be run in the folders. */
  trusted: boolean;
  /** A session that ended longer ago than this is taken from its header and the index. */
  readsDays?: number;
  /** Spares a command that prints no session's verdict a second read of every edit. */
  skipsVerdicts?: true;
}

const UNTRUSTED =
  "This workspace is not trusted, so Waypoint runs no git, ssh, gh or glab in it. " +
  "Worktrees, pull requests by number or branch, tokens from gh and glab, and Resume are off.";

/** A removed worktree's sessions are still the repository's, until another repository takes its path. */
function allWorktreesOf(folder: string, seen: Store["worktrees"], report: Report): string[] {
  const repository = repositoryOf(folder)?.common;
  if (repository === undefined) return [];
  const present = worktreesOf(folder);
  const known = seen.read(report).flatMap((one) => (one.repository === repository ? one.path : []));
  for (const path of present)
    if (!known.includes(path) && !isWithin(path, dirname(repository))) seen.put(path, { repository, path }, ignore);
  return [...present, ...known.filter((path) => !existsSync(join(path, ".git")))];
}

/** The folders whose sessions count, or null for all. */
export function foldersOf({ folders, trusted }: Scope, store: Store, report: Report): string[] | null {
  if (folders === null) return null;
  if (!trusted) report(UNTRUSTED, "untrusted");
  const roots = folders.flatMap((folder) => [
    folder,
    ...(trusted ? allWorktreesOf(folder, store.worktrees, report) : []),
  ]);
  // Claude Code records real paths, while a workspace may be open through a link.
  const realPath = (root: string): string => tryReading(root, report, (path) => realpathSync.native(path)) ?? root;
  return [...new Set(roots.flatMap((root) => [root, realPath(root)]))];
}
