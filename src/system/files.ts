import { mkdirSync, readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import type { Report } from "../core/base/problem";
import { mistakeIn } from "./configDirMistake";
import { tryReading } from "./errors";

export const namesIn = (folder: string, report: Report): string[] =>
  tryReading(folder, report, (path) => readdirSync(path)) ?? [];

/** Undefined when the file is absent or cannot be read; a SyntaxError when it is not JSON. */
export function readJson(file: string, report: Report): unknown {
  const bytes = tryReading(file, report, (path) => readFileSync(path));
  try {
    return bytes === null ? undefined : JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    return error;
  }
}

export const versionOf = ({ ino, size, mtimeMs }: Stats): string => `${ino} ${size} ${mtimeMs}`;

/** Changes whenever the file does. Null when there is none. */
export function stampOf(file: string, report: Report): string | null {
  const stats = tryReading(file, report, (path) => statSync(path, { throwIfNoEntry: false }));
  return stats ? versionOf(stats) : null;
}

/**
 * The only way that Waypoint makes a folder. The config dir itself is Claude Code's to make: one that is missing may be
 * mistyped, and must go on reading as missing. `atomically` makes missing folders too, so call this before it.
 */
export function makeFolderIn(configDir: string, folder: string): void {
  if (!statSync(configDir, { throwIfNoEntry: false })) throw new Error(`the config dir ${configDir} does not exist`);
  const mistake = mistakeIn(configDir);
  if (mistake !== null) throw new Error(mistake);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}
