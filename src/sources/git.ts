import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, normalize, resolve } from "node:path";
import type { Remote } from "../core/pulls/remote";
import { ignore, tryReading } from "./failure";
import { stampOf } from "./folder";

/** The host in `ssh://host/path` or `user@host:path`. It cannot start with a dash, so it is never read as an option. */
const SSH_HOST = /^((?:ssh:\/\/)?(?:[^@/]+@)?)(\w[\w.-]+)(?=:(?!\/\/)|(?<=^ssh:.*)\/)/;
const PUBLIC_HOST = /^(?:(?:alt)?ssh\.)?git(?:hub|lab)\.com$/i;

/** A folder outside any repository, like a machine without git, simply has no worktrees and no remotes. */
function run(program: string, ...args: string[]): string {
  try {
    return execFileSync(program, args, {
      encoding: "utf8",
      timeout: 5000,
      stdio: ["ignore", "pipe", "ignore"],
      windowsHide: true,
    });
  } catch {
    return "";
  }
}

const git = (cwd: string, ...args: string[]): string => run("git", "-C", cwd, ...args);

/** The root of every worktree of the folder's repository, the main one included. */
export function worktreesOf(folder: string): string[] {
  return [...git(folder, "worktree", "list", "--porcelain").matchAll(/^worktree (.+)$/gm)].map(([, path = ""]) =>
    normalize(path),
  );
}

/** Any name can be an alias in the user's SSH config. `ssh -G` prints what it stands for, and connects to nothing. */
function withoutSshAlias(url: string): string {
  return url.replace(SSH_HOST, (whole, before: string, host: string) => {
    if (PUBLIC_HOST.test(host)) return whole;
    return before + (/^hostname ([\w.-]+)$/m.exec(run("ssh", "-G", host))?.[1] ?? host);
  });
}

/** Each line of a command's output, as its first word and the rest. */
const pairs = (output: string): Map<string, string> =>
  new Map([...output.matchAll(/^(\S+) (.+)$/gm)].map(([, key = "", value = ""]) => [key, value]));

/** A branch that merges from one of another name was only started there. */
function branchesPushedTo(remote: string, config: ReadonlyMap<string, string>): string[] {
  const branches = new Set([...config.keys()].flatMap((key) => /^branch\.(.+)\.\w+$/.exec(key)?.[1] ?? []));
  return [...branches].filter((branch) => {
    const of = (key: string): string | undefined => config.get(`branch.${branch}.${key}`);
    const upstream = of("merge") === `refs/heads/${branch}` ? of("remote") : undefined;
    return (of("pushremote") ?? config.get("remote.pushdefault") ?? upstream) === remote;
  });
}

/**
 * The root of the folder's repository, and a stamp that changes when its remotes may have. The folder may start with
 * `~`, as in the `cd` that named it.
 */
export function configurationOf(folder: string): { root: string; stamp: string } | null {
  let root = folder.replace(/^~(?=\/|$)/, homedir);
  if (!existsSync(root)) return null;
  for (; !existsSync(join(root, ".git")); root = dirname(root)) if (dirname(root) === root) return null;
  // In a worktree or a submodule, `.git` is a file that points to the real folder.
  const pointer = tryReading(join(root, ".git"), ignore, (path) => readFileSync(path, "utf8"));
  const own = resolve(root, /^gitdir: (.+)/.exec(pointer ?? "")?.[1] ?? ".git");
  const common = own.replace(/[\\/]worktrees[\\/][^\\/]+$/, "");
  const files = [join(common, "config"), join(common, "refs/remotes/origin/HEAD")];
  const stamps = [...files, join(homedir(), ".gitconfig"), join(homedir(), ".ssh/config")].map((file) =>
    stampOf(file, ignore),
  );
  // The date catches up with the files that those include.
  return { root, stamp: [...stamps, new Date().toDateString()].join() };
}

export function remotesOf(cwd: string): Remote[] {
  const remotes = [...git(cwd, "remote", "-v").matchAll(/^(\S+)\t(.+) \(fetch\)/gm)];
  if (remotes.length === 0) return [];
  const config = pairs(git(cwd, "config", "--get-regexp", "^(remote|branch)\\."));
  const heads = pairs(git(cwd, "for-each-ref", "--format=%(refname) %(symref:lstrip=3)", "refs/remotes/*/HEAD"));
  return remotes.map(([, name = "", url = ""]) => ({
    name,
    url: withoutSshAlias(url),
    defaults: { github: config.get(`remote.${name}.gh-resolved`), gitlab: config.get(`remote.${name}.glab-resolved`) },
    defaultBranch: heads.get(`refs/remotes/${name}/HEAD`),
    branches: branchesPushedTo(name, config),
  }));
}
