import { realpathSync } from "node:fs";
import { type Report, tryReading } from "../../sources/failure";
import { worktreesOf } from "../../sources/git";
import type { Scope } from "./scope";

const UNTRUSTED =
  "This workspace is not trusted, so Waypoint runs no program in it. " +
  "Worktrees, pull requests by number or branch, tokens from gh and glab, and Resume are off.";

/** The folders whose sessions count, or null for all. */
export function foldersOf({ folders, trusted }: Scope, report: Report): string[] | null {
  if (folders === null) return null;
  if (!trusted) report(UNTRUSTED);
  const roots = folders.flatMap((folder) => [folder, ...(trusted ? worktreesOf(folder) : [])]);
  // Claude Code records real paths, while a workspace may be open through a link.
  const realPath = (root: string): string => tryReading(root, report, (path) => realpathSync.native(path)) ?? root;
  return [...new Set(roots.flatMap((root) => [root, realPath(root)]))];
}
