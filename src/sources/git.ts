import { execFileSync } from "node:child_process";
import { normalize } from "node:path";
import type { Remote } from "../core/pulls/remote";

/** A folder outside any repository, like a machine without git, simply has no worktrees and no remotes. */
function git(cwd: string, ...args: string[]): string {
  try {
    return execFileSync("git", ["-C", cwd, ...args], {
      encoding: "utf8",
      timeout: 5000,
      stdio: ["ignore", "pipe", "ignore"],
      windowsHide: true,
    });
  } catch {
    return "";
  }
}

/** The root of every worktree of the folder's repository, the main one included. */
export function worktreesOf(folder: string): string[] {
  return [...git(folder, "worktree", "list", "--porcelain").matchAll(/^worktree (.+)$/gm)].map(([, path = ""]) =>
    normalize(path),
  );
}

export function remotesOf(folder: string): Remote[] {
  return [...git(folder, "remote", "-v").matchAll(/^(\S+)\t(.+) \(fetch\)/gm)].map(([, name = "", url = ""]) => ({
    name,
    url,
  }));
}
