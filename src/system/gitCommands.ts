// Asks git about a repository's commits and working tree. Only plumbing is used, and nothing is written.

import { createHash } from "node:crypto";
import { existsSync, lstatSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { type Blame, TELLING_LETTERS } from "../core/history/why";
import type { GitCommit } from "../core/receipt/git/ownCommits";
import type { CommittedFile } from "../core/receipt/git/record";
import { ignore, tryReading } from "./errors";
import type { Repository } from "./git";
import type { Command, RunOptions } from "./run";
import { bytesOfSync, outputOf } from "./run";

const TIME_LIMIT_MS = 20_000;
const OUTPUT_LIMIT = 256 * 1024 * 1024;
const REFLOG_ENTRIES_READ = 1000;

/** `git status` would refresh the index and start a file monitor, and a partial clone would fetch. */
const gitIn = (folder: string, args: readonly string[]): Command => [
  "git",
  ...["-C", folder, "--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "log.showSignature=false"],
  ...args,
];
const optionsWith = (input: string): RunOptions => ({
  input,
  timeout: TIME_LIMIT_MS,
  maxBuffer: OUTPUT_LIMIT,
  env: {
    ...process.env,
    GIT_NO_LAZY_FETCH: "1",
    GIT_TERMINAL_PROMPT: "0",
    GIT_DIR: undefined,
    GIT_INDEX_FILE: undefined,
    GIT_WORK_TREE: undefined,
  },
});

const git = (folder: string, args: readonly string[], input = ""): Promise<string> =>
  outputOf(gitIn(folder, args), optionsWith(input));

/** For a question that git answers with an error where there is nothing, as for a repository with no commit yet. */
const gitOrNothing = (folder: string, args: readonly string[], input = ""): Promise<string> =>
  git(folder, args, input).catch((error) => (typeof error.code === "number" ? "" : Promise.reject(error)));

const linesIn = (output: string, end = "\n"): string[] => output.split(end).filter(Boolean);
const blobOrNull = (id = ""): string | null => (/^0*$/.test(id) ? null : id);
const since = (milliseconds: number): string => `--since=@${Math.max(1e9, Math.floor(milliseconds / 1000) - 1)}`;

const COMMIT_FORMAT = "%H%x1f%at%x1f%ct%x1f%s";

function commitOn(line: string): GitCommit {
  const [sha = "", authoredAt, committedAt, subject = ""] = line.split("\x1f");
  return { sha, subject, authoredAt: Number(authoredAt), committedAt: Number(committedAt) };
}

export interface ReflogEntry extends GitCommit {
  /** In seconds. */
  movedAt: number;
  isNew: boolean;
}

const MAKES_COMMIT = /^(?:commit|revert|cherry-pick|am)\b|: Merge made by/;

/** Where the worktree's HEAD has been, the latest first. */
export async function reflogOf(folder: string): Promise<ReflogEntry[]> {
  const format = `--format=%gd%x1e%gs%x1e${COMMIT_FORMAT}`;
  const output = await gitOrNothing(folder, [
    "log",
    "--walk-reflogs",
    `-${REFLOG_ENTRIES_READ}`,
    "--date=unix",
    format,
    "HEAD",
    "--",
  ]);
  return linesIn(output).map((line) => {
    const [selector = "", action = "", commit = ""] = line.split("\x1e");
    return { ...commitOn(commit), movedAt: Number(selector.replace(/\D/g, "")), isNew: MAKES_COMMIT.test(action) };
  });
}

/** The commits since a time, with those of some ids that no ref may reach any longer. */
export async function commitsSince(folder: string, time: number, ids: readonly string[]): Promise<GitCommit[]> {
  const format = `--format=${COMMIT_FORMAT}`;
  const outputs = await Promise.all([
    git(folder, ["log", "--exclude=refs/stash", "--all", "--date-order", since(time), format, "--"]),
    ids.length === 0 ? "" : gitOrNothing(folder, ["log", "--no-walk", "--ignore-missing", format, ...ids, "--"]),
  ]);
  return outputs.flatMap((output) => linesIn(output).map(commitOn));
}

export const idsReachedBy = async (
  folder: string,
  refs: "HEAD" | "--branches" | "--remotes",
  time: number,
): Promise<string[]> => linesIn(await gitOrNothing(folder, ["rev-list", refs, since(time), "--"]));

export type TreeChange = Omit<CommittedFile, "path"> & { name: string };

const DIFF = ["-z", "--no-renames", "--no-ext-diff", "--no-textconv", "--ignore-submodules"];

/** Reads `--raw --numstat -z`, by the commit whose id comes before each part. */
function changesIn(output: string): Map<string, Map<string, TreeChange>> {
  const byCommit = new Map([["", new Map<string, TreeChange>()]]);
  let changes = byCommit.get("") as Map<string, TreeChange>;
  const fields = linesIn(output, "\0");
  for (let index = 0; index < fields.length; index++) {
    const field = fields[index] ?? "";
    const [, added, removed, counted] = /^(\S+)\t(\S+)\t(.*)$/s.exec(field) ?? [];
    if (counted !== undefined) {
      const known = changes.get(counted) ?? { name: counted, before: null, blob: null };
      changes.set(counted, { ...known, added: Number(added) || 0, removed: Number(removed) || 0 });
    } else if (field.startsWith(":")) {
      const [[, , before, blob], name = ""] = [field.split(" "), fields[++index]];
      changes.set(name, { name, before: blobOrNull(before), blob: blobOrNull(blob), added: 0, removed: 0 });
    } else {
      changes = new Map();
      byCommit.set(field, changes);
    }
  }
  return byCommit;
}

/** A commit's message and patch. Empty if the repository no longer has it. */
export const patchOf = (folder: string, id: string): Promise<string> =>
  gitOrNothing(folder, ["show", "--no-color", "--no-ext-diff", "--no-textconv", "--end-of-options", id, "--"]);

/** A merge has no files of its own. The oldest commit of a shallow clone would seem to add them all, so it has none either. */
export async function filesOfCommits(
  repository: Repository,
  ids: readonly string[],
): Promise<Map<string, TreeChange[]>> {
  if (ids.length === 0) return new Map();
  const roots = existsSync(join(repository.common, "shallow")) ? [] : ["--root"];
  const output = await git(
    repository.root,
    ["diff-tree", "--stdin", "-r", ...roots, "--raw", "--numstat", ...DIFF],
    `${ids.join("\n")}\n`,
  );
  return new Map([...changesIn(output)].map(([id, changes]) => [id, [...changes.values()]]));
}

export async function changesSince(folder: string, commit: string): Promise<Map<string, TreeChange>> {
  const output = await gitOrNothing(folder, ["diff-tree", "-r", "--raw", "--numstat", ...DIFF, commit, "HEAD"]);
  return changesIn(output).get("") ?? new Map();
}

/** The files that differ from HEAD, by name. `blob` is left for the caller, who reads only those that have changed. */
export async function dirtyFiles(folder: string): Promise<Map<string, Omit<TreeChange, "blob">>> {
  const status = await git(folder, [
    "status",
    "--porcelain=v2",
    "-z",
    "--untracked-files=all",
    "--no-renames",
    "--ignore-submodules",
  ]);
  const entries = linesIn(status, "\0").flatMap((line) => {
    const fields = line.split(" ");
    const [nameAt, before] = { "?": [1], "1": [8, fields[6]], u: [10, fields[8]] }[fields[0] ?? ""] ?? [];
    // A repository inside this one is listed as a folder.
    return nameAt === undefined || line.endsWith("/")
      ? []
      : { name: fields.slice(Number(nameAt)).join(" "), before: blobOrNull(before as string) };
  });
  const hasTracked = entries.some(({ before }) => before !== null);
  const counts = changesIn(
    hasTracked ? await gitOrNothing(folder, ["diff-index", "--numstat", ...DIFF, "HEAD", "--"]) : "",
  ).get("");
  return new Map(entries.map((entry) => [entry.name, { added: 0, removed: 0, ...counts?.get(entry.name), ...entry }]));
}

/** Each file's blob in HEAD, or null for a file that is not there. */
export async function blobsInHead(folder: string, names: readonly string[]): Promise<Map<string, string | null>> {
  const asked = names.filter((name) => !name.includes("\n"));
  const input = asked.map((name) => `HEAD:${name}\n`).join("");
  const answers = linesIn(asked.length === 0 ? "" : await git(folder, ["cat-file", "--batch-check"], input));
  return new Map(asked.map((name, index) => [name, /^(\w+) blob \d+$/.exec(answers[index] ?? "")?.[1] ?? null]));
}

export async function namesStashedSince(folder: string, time: number): Promise<string[]> {
  const output = await gitOrNothing(folder, [
    "log",
    "--walk-reflogs",
    since(time),
    "--format=%H %P",
    "refs/stash",
    "--",
  ]);
  // A stash's third parent has its untracked files.
  const pairs = linesIn(output).flatMap((line) => {
    const [stash, head, , untracked] = line.split(" ");
    return [`${stash} ${head}\n`, untracked ? `${untracked}\n` : ""];
  });
  if (pairs.length === 0) return [];
  const names = await git(
    folder,
    ["diff-tree", "--stdin", "-r", "--root", "--no-commit-id", "--name-only", ...DIFF],
    pairs.join(""),
  );
  return linesIn(names, "\0");
}

/** The bytes of those of some blobs that the repository has. A receipt cannot wait for its texts, so this one blocks. */
export function readBlobs(folder: string, ids: readonly string[], sizeLimit: number): Map<string, Buffer> {
  const run = (mode: string, wanted: readonly string[]): Buffer =>
    bytesOfSync(gitIn(folder, ["cat-file", mode]), optionsWith(`${wanted.join("\n")}\n`));
  const sizes = [
    ...run("--batch-check", ids)
      .toString()
      .matchAll(/^(\w+) blob (\d+)$/gm),
  ]
    .map(([, id = "", size]) => ({ id, size: Number(size) }))
    .filter(({ size }) => size <= sizeLimit);
  const output =
    sizes.length === 0
      ? Buffer.alloc(0)
      : run(
          "--batch",
          sizes.map(({ id }) => id),
        );
  let offset = 0;
  return new Map(
    sizes.map(({ id, size }) => {
      const start = output.indexOf("\n", offset) + 1;
      offset = start + size + 1;
      return [id, output.subarray(start, start + size)];
    }),
  );
}

/** A file's bytes as git reads them, which for a link are its target's name. Null if it is too large, or no file. */
export const readCheckedOut = (path: string, sizeLimit: number): Buffer | null =>
  tryReading(path, ignore, () => {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return readlinkSync(path, "buffer");
    return stats.isFile() && stats.size <= sizeLimit ? readFileSync(path) : null;
  });

/** The id that git gives these bytes. */
export const blobIdOf = (bytes: Buffer): string =>
  createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");

/**
 * The commit that last touched a line of a text, or with `followsMoves` the one that had it before it was moved or
 * indented. Null for a file that git does not track.
 */
export async function blameLine(
  root: string,
  name: string,
  { number, text }: { number: number; text: string },
  followsMoves: boolean,
): Promise<Blame | null> {
  const flags = [
    "--porcelain",
    "--no-textconv",
    "--no-ignore-revs-file",
    ...(followsMoves ? ["-w", `-M${TELLING_LETTERS}`, `-C${TELLING_LETTERS}`] : []),
  ];
  const output = await gitOrNothing(
    root,
    ["blame", ...flags, `-L${number},${number}`, "--contents=-", "--", name],
    text,
  );
  if (output === "") return null;
  const field = (key: string): string => new RegExp(`^${key} (.*)$`, "m").exec(output)?.[1] ?? "";
  return {
    sha: blobOrNull(output.slice(0, output.indexOf(" "))),
    name: unquoted(field("filename")),
    authoredAt: 1000 * Number(field("author-time")),
    committedAt: 1000 * Number(field("committer-time")),
  };
}

/** `git blame` has no `-z`, and writes an unusual name as a C string of its bytes. */
const unquoted = (name: string): string =>
  name.startsWith('"')
    ? Buffer.from(
        Buffer.from(name.slice(1, -1))
          .toString("latin1")
          .replace(
            /\\(?:([0-7]{3})|(["\\]))/g,
            (_, octal, sign) => sign ?? String.fromCharCode(Number.parseInt(octal, 8)),
          ),
        "latin1",
      ).toString()
    : name;

/** The commits that changed a file, the latest first, each with the name that the file had then. */
export async function historyOfFile(
  root: string,
  name: string,
): Promise<{ sha: string; subject: string; committedAt: number; name: string }[]> {
  const flags = ["--follow", "--name-only", "-z", `--format=%x1e${COMMIT_FORMAT}`];
  const output = await gitOrNothing(root, ["--literal-pathspecs", "log", ...flags, "--", name]);
  return linesIn(output, "\x1e").map((entry) => {
    const [line = "", nameThen = ""] = entry.split(/\0\n?/);
    const { sha, subject, committedAt } = commitOn(line);
    return { sha, subject, committedAt: 1000 * committedAt, name: nameThen || name };
  });
}
