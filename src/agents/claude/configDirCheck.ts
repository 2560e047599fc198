import { readdirSync } from "node:fs";
import { causeOf, codeOf } from "../../system/errors";
import { type LineCounts, totalLineCounts } from "./lineCounts";
import { sessionIds } from "./projects";
import type { ClaudeSession } from "./related";
import { lastVersionOf } from "./version";

/** What one config dir holds. */
export interface ConfigDirCheck {
  configDir: string;
  /** Why it cannot be read. */
  problem: string | null;
  /** Of all projects. */
  transcripts: number;
  /** Those in scope, which the rest is about. */
  sessions: number;
  live: number;
  versions: string[];
  /** Of the session that ran last. */
  lastVersion: string | null;
  lineCounts: LineCounts;
}

function problemWith(configDir: string): string | null {
  try {
    readdirSync(configDir);
    return null;
  } catch (error) {
    return codeOf(error) === "ENOENT" ? "it does not exist" : causeOf(error);
  }
}

export function checkConfigDir(configDir: string, scanned: readonly ClaudeSession[]): ConfigDirCheck {
  const sessions = scanned.filter((session) => session.configDir === configDir);
  const versions = sessions.flatMap(({ main, registration }) => registration?.version ?? main.version ?? []);
  return {
    configDir,
    problem: problemWith(configDir),
    transcripts: sessionIds(configDir).length,
    sessions: sessions.length,
    live: sessions.filter(({ registration }) => registration).length,
    versions: [...new Set(versions)],
    lastVersion: lastVersionOf(sessions),
    lineCounts: totalLineCounts(sessions.flatMap(({ lineCounts }) => lineCounts)),
  };
}
