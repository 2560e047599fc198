import { readdirSync } from "node:fs";
import type { JoinedSession } from "../../core/session/joined";
import { causeOf, codeOf } from "../../system/errors";
import type { ConfigDirCheck } from "../../tracker/doctor/report";
import { sessionIds } from "./projects";
import { totalLineCounts } from "./transcript/lineCounts";
import { lastVersionOf } from "./version";

function problemWith(configDir: string): string | null {
  try {
    readdirSync(configDir);
    return null;
  } catch (error) {
    return codeOf(error) === "ENOENT" ? "it does not exist" : causeOf(error);
  }
}

export function checkConfigDir(configDir: string, scanned: readonly JoinedSession[]): ConfigDirCheck {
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
    lineCounts: totalLineCounts(sessions),
  };
}
