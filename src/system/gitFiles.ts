// Asks git about files: those that a commit, a stash or the working tree changed, and their blobs.

import { createHash } from "node:crypto";
import { existsSync, lstatSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import type { CommittedFile } from "../core/receipt/git/record";
import { ignore, tryReading } from "./errors";
import type { Repository } from "./git";
import { git, gitOrNothing, gitSync, idOrNull, linesIn, since } from "./gitRun";

type TreeChange = Omit<CommittedFile, "path"> & { name: string };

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
      changes.set(name, { name, before: idOrNull(before), blob: idOrNull(blob), added: 0, removed: 0 });
    } else {
      changes = new Map();
      byCommit.set(field, changes);
    }
  }
  return byCommit;
}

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
      : { name: fields.slice(Number(nameAt)).join(" "), before: idOrNull(before as string) };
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

/** Reads the blobs that the repository has, of some ids. A receipt cannot wait for its texts, so this blocks. */
export function readBlobs(folder: string, ids: readonly string[], sizeLimit: number): Map<string, Buffer> {
  const catFile = (mode: string, wanted: readonly string[]): Buffer =>
    gitSync(folder, ["cat-file", mode], { input: wanted.map((id) => `${id}\n`).join("") });
  const listed = catFile("--batch-check", ids).toString();
  const sizes = [...listed.matchAll(/^(\w+) blob (\d+)$/gm)]
    .map(([, id = "", size]) => ({ id, size: Number(size) }))
    .filter(({ size }) => size <= sizeLimit);
  const wanted = sizes.map(({ id }) => id);
  const output = wanted.length === 0 ? Buffer.alloc(0) : catFile("--batch", wanted);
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
