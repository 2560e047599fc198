import { readFileSync, statSync } from "node:fs";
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
