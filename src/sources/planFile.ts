import { readFileSync, statSync } from "node:fs";

export type PlanFile =
  { kind: "read"; text: string; changedAt: number } | { kind: "missing" } | { kind: "unreadable"; cause: string };

/** Far more than the parser takes. It keeps a wrong path, such as a log's, out of memory. */
const LARGEST_FILE = 4 * 1024 * 1024;

const CAUSES: Record<string, string> = {
  EACCES: "permission was denied",
  EPERM: "permission was denied",
  EBUSY: "another program has locked it",
  ELOOP: "its symbolic links form a loop",
  ENAMETOOLONG: "its path is too long",
};

const unreadable = (cause: string): PlanFile => ({ kind: "unreadable", cause });

export function readPlanFile(path: string): PlanFile {
  try {
    const stats = statSync(path);
    // Reading a pipe or a device could block for ever.
    if (!stats.isFile()) return unreadable(stats.isDirectory() ? "it is a folder" : "it is not a regular file");
    if (stats.size > LARGEST_FILE) return unreadable("it is far too large to be a plan");
    const text = readFileSync(path, "utf8");
    return text.includes("\0") ? unreadable("it is not UTF-8 text") : { kind: "read", text, changedAt: stats.mtimeMs };
  } catch (error) {
    const { code = "an unknown error" } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return { kind: "missing" };
    return unreadable(CAUSES[code] ?? `the system reported ${code}`);
  }
}
