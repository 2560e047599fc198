// Finds a folder's repository, its worktrees and its remotes.

import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { expandHome } from "../core/base/paths";
import { CONVENTIONS, FORGE_KINDS, publicForgeAt } from "../core/pulls/conventions";
import type { Remote } from "../core/pulls/remote";
import { ignore, tryReading } from "./errors";
import { namesIn, stampOf } from "./files";
import { gitSync } from "./gitRun";
import { bytesOfSync } from "./run";

/** The host in `ssh://host/path` or `user@host:path`. It cannot start with a dash, so it is never read as an option. */
const SSH_HOST = /^((?:ssh:\/\/)?(?:[^@/]+@)?)(\w[\w.-]{1,254})(?=:(?!\/\/)|(?<=^ssh:.*)\/)/;

/** A folder outside any repository, like a machine without git, simply has no remotes. */
function outputOrNothing(run: (options: { timeout: number }) => Buffer): string {
  try {
    return run({ timeout: 5000 }).toString();
  } catch {
    return "";
  }
}

const git = (cwd: string, ...args: string[]): string => outputOrNothing((options) => gitSync(cwd, args, options));

/** Any name can be an alias in the user's SSH config. `ssh -G` prints what it stands for, and connects to nothing. */
function withoutSshAlias(url: string): string {
  return url.replace(SSH_HOST, (whole, before: string, host: string) => {
    if (publicForgeAt(host)) return whole;
    const config = outputOrNothing((options) => bytesOfSync(["ssh", "-G", host], options));
    return before + (/^hostname ([\w.-]+)$/m.exec(config)?.[1] ?? host);
  });
}

/** Remotes are cached, and a token may stand in for the user's name too. */
const withoutPassword = (url: string): string => url.replace(/^(https?:\/\/)[^/]*@/i, "$1");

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

export interface Repository {
  root: string;
  /** The folder with this worktree's HEAD and index. */
  gitDir: string;
  /** The folder with its config and refs, which its worktrees share. */
  common: string;
}

export const readIfThere = (file: string): string =>
  tryReading(file, ignore, (path) => readFileSync(path, "utf8")) ?? "";

/** The folder may start with `~`, as in the `cd` that named it. */
export function repositoryOf(folder: string): Repository | null {
  let root = expandHome(folder, homedir());
  if (!existsSync(root)) return null;
  for (; !existsSync(join(root, ".git")); root = dirname(root)) if (dirname(root) === root) return null;
  // In a worktree or a submodule, `.git` is a file that points to the real folder.
  const own = resolve(root, /^gitdir: (.+)/.exec(readIfThere(join(root, ".git")))?.[1] ?? ".git");
  return { root, gitDir: own, common: own.replace(/[\\/]worktrees[\\/][^\\/]+$/, "") };
}

/** The root of every worktree of the folder's repository, the main one included. */
export function worktreesOf(folder: string): string[] {
  const repository = repositoryOf(folder);
  if (repository === null) return [];
  const { root, common } = repository;
  const linked = namesIn(join(common, "worktrees"), ignore).flatMap((name) => {
    const own = join(common, "worktrees", name);
    const dotGit = readIfThere(join(own, "gitdir")).trim();
    return dotGit === "" ? [] : dirname(resolve(own, dotGit));
  });
  return [root, ...(basename(common) === ".git" ? [dirname(common)] : []), ...linked];
}

/** Changes when the repository's remotes may have. The date catches up with the files that these include. */
export function remotesStamp({ common }: Repository): string {
  const own = ["config", "refs/remotes/origin/HEAD", "reftable/tables.list"].map((name) => join(common, name));
  const users = [".gitconfig", ".ssh/config"].map((name) => join(homedir(), name));
  return [...[...own, ...users].map((file) => stampOf(file, ignore)), new Date().toDateString()].join();
}

export function remotesOf({ root }: Repository): Remote[] {
  const output = git(root, "config", "--get-regexp", "^(remote|branch|url)\\.");
  const config = pairs(output);
  // With rewrite rules, or a remote that has several addresses, git has to say which one is fetched from.
  const isTricky = /^url\.|^(remote\.\S+\.url) [\s\S]*^\1 /m.test(output);
  return [...config].flatMap(([key, url]) => {
    const name = /^remote\.(.+)\.url$/.exec(key)?.[1];
    if (name === undefined) return [];
    const head = git(root, "symbolic-ref", "--quiet", `refs/remotes/${name}/HEAD`).trim();
    return {
      name,
      url: withoutSshAlias(withoutPassword(isTricky ? git(root, "remote", "get-url", "--", name).trim() : url)),
      defaults: Object.fromEntries(
        FORGE_KINDS.map((forge) => [
          forge,
          config.get(`remote.${name}.${CONVENTIONS[forge].cli.defaultRepositoryKey}`),
        ]),
      ),
      defaultBranch: head.split(`refs/remotes/${name}/`)[1],
      branches: branchesPushedTo(name, config),
    };
  });
}
