import type { Report } from "../core/base/problem";
import { messageOf } from "../core/base/text";

const CAUSES: Record<string, string> = {
  EACCES: "permission was denied",
  EPERM: "permission was denied",
  EBUSY: "another program has locked it",
  EISDIR: "it is a folder",
  ENOTDIR: "it is not a folder",
  ELOOP: "its symbolic links form a loop",
  ENAMETOOLONG: "its path is too long",
  ENOSPC: "the disk is full",
  EROFS: "the disk is read-only",
};

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | null)?.code;

/** Why a file operation failed, as a phrase for the user. */
export function causeOf(error: unknown): string {
  return CAUSES[codeOf(error) ?? ""] ?? messageOf(error);
}

/** What the user asked for has to fail aloud. */
export function fail(problem: string): never {
  throw new Error(problem);
}

export const ignore = (): void => {};

/** Reads something that may well not exist. Its absence is no problem, and any other failure is reported. */
export function tryReading<T>(path: string, report: Report, read: (path: string) => T): T | null {
  try {
    return read(path);
  } catch (error) {
    if (codeOf(error) !== "ENOENT") report(`Cannot read ${path}: ${causeOf(error)}.`, "cannot-read");
    return null;
  }
}
