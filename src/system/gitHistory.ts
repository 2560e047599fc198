// Asks git about commits: which there are, what reaches them, and which of them wrote a file or a line.

import { type Blame, TELLING_LETTERS } from "../core/history/why";
import type { GitCommit } from "../core/receipt/git/ownCommits";
import { git, gitOrNothing, idOrNull, linesIn, since } from "./gitRun";

const REFLOG_ENTRIES_READ = 1000;
/** An argument of a command may not be as long as a line of a generated file. */
const LONGEST_SOUGHT = 500;
const COMMIT_FORMAT = "%H%x1f%at%x1f%ct%x1f%s";

function commitOn(line: string): GitCommit {
  const [sha = "", authoredAt, committedAt, subject = ""] = line.split("\x1f");
  return { sha, subject, authoredAt: Number(authoredAt), committedAt: Number(committedAt) };
}

interface ReflogEntry extends GitCommit {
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

/** A commit's message and patch. Empty if the repository no longer has it. */
export const patchOf = (folder: string, id: string): Promise<string> =>
  gitOrNothing(folder, ["show", "--no-color", "--no-ext-diff", "--no-textconv", "--end-of-options", id, "--"]);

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
    sha: idOrNull(output.slice(0, output.indexOf(" "))),
    name: unquoted(field("filename")),
    authoredAt: 1000 * Number(field("author-time")),
    committedAt: 1000 * Number(field("committer-time")),
  };
}

/** The commits since a time that brought a line into a file or took it out, the latest first. A move is neither. */
export async function changesOfLine(
  root: string,
  revisions: readonly string[],
  { name, line, time }: { name: string; line: string; time: number },
): Promise<(Blame & { isAdded: boolean })[]> {
  const sought = `-S${line.split("\0")[0]?.slice(0, LONGEST_SOUGHT)}`;
  const patch = ["--patch", "--unified=0", "--no-color", "--no-ext-diff", "--no-textconv"];
  const flags = [sought, ...patch, since(time), `--format=%x00${COMMIT_FORMAT}`];
  const output = await gitOrNothing(root, ["--literal-pathspecs", "log", ...flags, ...revisions, "--", name]);
  return linesIn(output, "\0").flatMap((entry) => {
    const [header = "", ...rows] = entry.split("\n");
    const signs = new Set(rows.filter((row) => row.slice(1).trim() === line).map((row) => row[0]));
    const { sha, authoredAt, committedAt } = commitOn(header);
    const dates = { authoredAt: 1000 * authoredAt, committedAt: 1000 * committedAt };
    return signs.size === 1 ? { sha, name, ...dates, isAdded: signs.has("+") } : [];
  });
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
