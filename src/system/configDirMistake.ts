// Tells a config dir from the paths that people mistake for it. An empty folder passes: Claude Code may yet fill it.
import { readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { codeOf, ignore, tryReading } from "./errors";

const DEFAULT_NAME = ".claude";
const INNER_FOLDERS = new Set(["projects", "sessions", "plans", "file-history", "skills", "plugins", "waypoint"]);
/** Claude Code names a project's folder after its absolute path, which tells it from a `projects` of the user's. */
const PROJECT_FOLDER = /^(?:[a-z]-)?-/i;

const hasTranscripts = (folder: string): boolean =>
  tryReading(join(folder, "projects"), ignore, (path) => readdirSync(path).some((name) => PROJECT_FOLDER.test(name))) ??
  false;

/** The config dir that lies just inside this folder, or around it. */
function configDirNear(folder: string): string | null {
  const inside = join(folder, DEFAULT_NAME);
  if (folder === homedir() || hasTranscripts(inside)) return inside;
  for (let part = folder; part !== dirname(part); part = dirname(part)) {
    const around = dirname(part);
    if (INNER_FOLDERS.has(basename(part)) && (basename(around) === DEFAULT_NAME || hasTranscripts(around)))
      return around;
  }
  return null;
}

/** Why something that exists cannot be a config dir, as a phrase for the user. */
export function mistakeIn(configDir: string): string | null {
  const notAFolder = `the config dir ${configDir} is not a folder`;
  try {
    if (!statSync(configDir).isDirectory()) return notAFolder;
  } catch (error) {
    return codeOf(error) === "ENOTDIR" ? notAFolder : null;
  }
  const meant = configDirNear(configDir);
  return meant === null || hasTranscripts(configDir) ? null : `the config dir should be ${meant}, not ${configDir}`;
}
