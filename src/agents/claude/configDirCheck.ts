import { readdirSync } from "node:fs";
import type { Problem } from "../../core/base/problem";
import { hasTerminalInterface } from "../../core/session/registry";
import type { Session } from "../../core/session/session";
import { mistakeIn } from "../../system/configDirMistake";
import { causeOf, codeOf } from "../../system/errors";
import { type LineCounts, totalLineCounts } from "./lineCounts";
import { sessionIds } from "./projects";
import { lastVersionOf } from "./version";

/** What one config dir holds. */
export interface ConfigDirCheck {
  configDir: string;
  /** Why it cannot be read. */
  problem: string | null;
  isMistaken: boolean;
  /** How many transcripts all projects have. */
  transcripts: number;
  /** How many sessions are in scope. The other fields are about these. */
  sessions: number;
  live: number;
  /** The live sessions that would connect for replies, which one in Anthropic's chat panel or under a script does not. */
  inTerminals: number;
  versions: string[];
  /** The version of the session that ran last. */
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

/** A mistaken config dir fails every read and write in it. Its one cause takes the place of those problems. */
export function withConfigDirMistakes(problems: Problem[], configDirs: readonly string[]): Problem[] {
  return configDirs.reduce((others, configDir): Problem[] => {
    const mistake = mistakeIn(configDir);
    if (mistake === null) return others;
    const isEffect = ({ code, message }: Problem): boolean => code.startsWith("cannot-") && message.includes(configDir);
    return [
      { code: "wrong-config-dir", message: `A setting is wrong: ${mistake}.` },
      ...others.filter((one) => !isEffect(one)),
    ];
  }, problems);
}

export function checkConfigDir(
  configDir: string,
  scanned: readonly (Session & { lineCounts: LineCounts[] })[],
): ConfigDirCheck {
  const sessions = scanned.filter((session) => session.configDir === configDir);
  const versions = sessions.flatMap(({ header, registration }) => registration?.version ?? header.version ?? []);
  return {
    configDir,
    problem: problemWith(configDir),
    isMistaken: mistakeIn(configDir) !== null,
    transcripts: sessionIds(configDir).length,
    sessions: sessions.length,
    live: sessions.filter(({ registration }) => registration).length,
    inTerminals: sessions.filter(({ registration }) => registration && hasTerminalInterface(registration)).length,
    versions: [...new Set(versions)],
    lastVersion: lastVersionOf(sessions),
    lineCounts: totalLineCounts(sessions.flatMap(({ lineCounts }) => lineCounts)),
  };
}
