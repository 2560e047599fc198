import { readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { OVERSIZE } from "../core/plan/limits";
import type { PlanFile } from "../core/progress/sources";
import { causeOf, codeOf } from "./errors";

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

/**
 * Changes the text that a file holds at this moment, and starts again if it was written meanwhile. False, with nothing
 * written, if it is not a file of UTF-8 text.
 */
export function changePlanFile(path: string, change: (text: string) => string): boolean {
  for (;;) {
    const file = readPlanFile(path);
    // Bytes of another encoding read as U+FFFD, and would be lost.
    if (file.kind !== "read" || file.text.includes("\ufffd")) return false;
    const changed = change(file.text);
    if (changed === file.text) return true;
    if (readFileSync(path, "utf8") !== file.text) continue;
    // In place and without emptying it first, so that its links and mode stay, and no reader finds it empty.
    writeFileSync(path, changed, { flag: "r+" });
    truncateSync(path, Buffer.byteLength(changed));
    return true;
  }
}
