import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { backupFolderOf, backupPrefixOf } from "../../agents/claude/backups";
import { type OtherTexts, TEXT_LIMIT } from "../../core/changes/wholeTexts";
import { groupsOf } from "../../core/groups";
import { memoizeRecent } from "../../core/memoize";
import { ignore, tryReading } from "../../system/errors";
import { namesIn, stampOf, versionOf } from "../../system/files";

const TEXTS_IN_MEMORY = 500;
const FOLDERS_IN_MEMORY = 24;

/** A key holds the path after its version, so that a change is read again. */
const pathIn = (key: string): string => key.slice(key.indexOf("\n") + 1);

function readText(key: string): string | null {
  const bytes = tryReading(pathIn(key), ignore, (path) => readFileSync(path));
  return bytes && isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : null;
}

function backupsByPrefix(key: string): Map<string, string[]> {
  const prefixOf = (name = ""): string => name.replace(/(?<=@v)\d+$/, "");
  const names = namesIn(pathIn(key), ignore).sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  return new Map(groupsOf(names, prefixOf).map((group) => [prefixOf(group[0]), group]));
}

/** A file that cannot be read is no problem: its diff shows hunks. */
export function otherTexts(configDirs: readonly string[]): OtherTexts {
  const textAt = memoizeRecent(readText, TEXTS_IN_MEMORY);
  const backupsAt = memoizeRecent(backupsByPrefix, FOLDERS_IN_MEMORY);
  function current(path: string): string | null {
    const stats = tryReading(path, ignore, (file) => statSync(file, { throwIfNoEntry: false }));
    return stats?.isFile() && stats.size <= TEXT_LIMIT ? textAt(`${versionOf(stats)}\n${path}`) : null;
  }
  const backups = (session: string, path: string): string[] =>
    configDirs.flatMap((configDir) => {
      const folder = backupFolderOf(configDir, session);
      const stamp = stampOf(folder, ignore);
      const names = stamp === null ? [] : (backupsAt(`${stamp}\n${folder}`).get(backupPrefixOf(path)) ?? []);
      return names.flatMap((name) => current(join(folder, name)) ?? []);
    });
  return { current, backups };
}
