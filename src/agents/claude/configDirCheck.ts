import { readdirSync } from "node:fs";
import type { JoinedSession } from "../../core/session/joined";
import { causeOf, codeOf } from "../../system/errors";
import type { Examination } from "../../tracker/doctor/report";
import { sessionIds } from "./projects";
import { censusOf } from "./transcript/lineCounts";
import { lastVersionOf } from "./version";

function troubleWith(configDir: string): string | null {
  try {
    readdirSync(configDir);
    return null;
  } catch (error) {
    return codeOf(error) === "ENOENT" ? "it does not exist" : causeOf(error);
  }
}

export function examine(configDir: string, surveyed: readonly JoinedSession[]): Examination {
  const sessions = surveyed.filter((session) => session.configDir === configDir);
  const versions = sessions.flatMap(({ main, registration }) => registration?.version ?? main.version ?? []);
  return {
    configDir,
    trouble: troubleWith(configDir),
    transcripts: sessionIds(configDir).length,
    sessions: sessions.length,
    live: sessions.filter(({ registration }) => registration).length,
    versions: [...new Set(versions)],
    lastVersion: lastVersionOf(sessions),
    census: censusOf(sessions),
  };
}
