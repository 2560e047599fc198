import { randomUUID } from "node:crypto";
import { accessSync, constants, readdirSync, readFileSync, realpathSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { writeFileSync } from "atomically";
import { OVERSIZE } from "../core/plan/limits";
import type { PlanFile } from "../core/progress/sources";
import { causeOf, codeOf, fail } from "./errors";
import { versionOf } from "./files";

/** Far more than the parser takes. It keeps a wrong path, such as a log's, out of memory. */
const LARGEST_FILE = 4 * 1024 * 1024;

const unreadable = (cause: string): PlanFile => ({ kind: "unreadable", cause });

export function readPlanFile(path: string): PlanFile {
  try {
    const stats = statSync(path);
    // Reading a pipe or a device could block for ever.
    if (!stats.isFile()) return unreadable(stats.isDirectory() ? "it is a folder" : "it is not a regular file");
    if (stats.size > LARGEST_FILE) return unreadable(OVERSIZE);
    const text = readFileSync(path, "utf8");
    return text.includes("\0") ? unreadable("it is not UTF-8 text") : { kind: "read", text, changedAt: stats.mtimeMs };
  } catch (error) {
    return ["ENOENT", "ENOTDIR"].includes(codeOf(error) ?? "") ? { kind: "missing" } : unreadable(causeOf(error));
  }
}

/** A temporary file that is older was left by a crash. */
const SLOWEST_WRITE_MS = 5000;

/** Whether a new text stands beside the file as `<name>.tmp…`, which Claude Code is about to rename over it. */
function isBeingReplaced(path: string): boolean {
  const folder = dirname(path);
  return readdirSync(folder)
    .filter((name) => name.startsWith(`${basename(path)}.tmp`))
    .map((name) => statSync(join(folder, name), { throwIfNoEntry: false }))
    .some((stats) => !stats || Math.abs(Date.now() - stats.mtimeMs) < SLOWEST_WRITE_MS);
}

/**
 * Replaces a file in one step, so that nobody reads or leaves a part of it. False, with nothing written, unless it
 * still holds `before`. Its mode, owner and symbolic links stay.
 */
export function replacePlanFile(path: string, before: string, after: string): boolean {
  const target = realpathSync(path);
  const stats = statSync(target);
  // A rename asks only the folder's permission, and root may write to any file.
  if ((stats.mode & 0o222) === 0) fail("it is read-only");
  accessSync(target, constants.W_OK);
  const staged = join(dirname(target), `.waypoint-${randomUUID()}.tmp`);
  try {
    writeFileSync(staged, after, { mode: stats.mode, chown: stats });
    // Claude Code takes no lock, so the slow write comes first, and the quickest check comes last.
    if (!readFileSync(target).equals(Buffer.from(before)) || isBeingReplaced(target)) return false;
    if (versionOf(statSync(target)) !== versionOf(stats)) return false;
    renameSync(staged, target);
    return true;
  } finally {
    rmSync(staged, { force: true });
  }
}

/** A text that holds for this long is not the first half of a script's write. */
const QUIET_MS = 30;
/** An agent that read the file before a change has written its own text over it by then. */
const READ_BACK_MS = 250;
const MOST_TRIES = 10;

function editableText(path: string): string | null {
  const file = readPlanFile(path);
  // Bytes of another encoding read as U+FFFD, and would be lost.
  return file.kind === "read" && !file.text.includes("\ufffd") ? file.text : null;
}

/**
 * Changes the text that a file holds now, reads it back, and starts again if it was written meanwhile. So `change` must
 * leave alone a text that has the change, or throw. False, with nothing written, if it is not a file of UTF-8 text.
 */
export async function changePlanFile(path: string, change: (text: string) => string): Promise<boolean> {
  let wasWritten = false;
  try {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const text = editableText(path);
      await sleep(QUIET_MS);
      if (editableText(path) !== text) continue;
      if (text === null) return wasWritten && fail("It can no longer be read.");
      const changed = change(text);
      if (changed === text) return true;
      if (!replaceOrExplain(path, text, changed)) continue;
      wasWritten = true;
      await sleep(READ_BACK_MS);
      if (editableText(path) === changed) return true;
    }
    return fail("The plan keeps changing, so it was not edited. Try again.");
  } catch (cause) {
    if (!wasWritten) throw cause;
    throw new Error("Something else wrote the plan at the same moment. Check that it has your change.", { cause });
  }
}

function replaceOrExplain(path: string, before: string, after: string): boolean {
  try {
    return replacePlanFile(path, before, after);
  } catch (error) {
    return fail(`The plan was not edited: ${causeOf(error)}.`);
  }
}
