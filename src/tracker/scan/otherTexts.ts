import { isUtf8 } from "node:buffer";
import { readFileSync, type Stats, statSync } from "node:fs";
import { type BackupNames, backupFileOf } from "../../agents/claude/backups";
import { memoizeRecent } from "../../core/base/memoize";
import { pathKey } from "../../core/base/paths";
import { type OtherTexts, TEXT_LIMIT } from "../../core/changes/wholeTexts";
import { hashOf } from "../../store/cache";
import { ignore, tryReading } from "../../system/errors";
import { versionOf } from "../../system/files";

const TEXTS_IN_MEMORY = 500;
const DIGESTS_IN_MEMORY = 20_000;

/** A key holds the path after its version, so that a change is read again. */
const pathIn = (key: string): string => key.slice(key.indexOf("\n") + 1);

function readText(key: string): string | null {
  const bytes = tryReading(pathIn(key), ignore, (path) => readFileSync(path));
  return bytes && isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : null;
}

const statsOf = (path: string): Stats | null =>
  tryReading(path, ignore, (file) => statSync(file, { throwIfNoEntry: false })) ?? null;

const digestAt = memoizeRecent(
  (key) => hashOf(tryReading(pathIn(key), ignore, (path) => readFileSync(path)) ?? key),
  DIGESTS_IN_MEMORY,
);

/** Changes with a file's content, and is empty where there is no file. A large file goes by its size and time. */
export function digestOfFile(path: string): string {
  const stats = statsOf(path);
  if (!stats?.isFile()) return "";
  return stats.size > TEXT_LIMIT ? hashOf(versionOf(stats)) : digestAt(`${versionOf(stats)}\n${path}`);
}

/** A file that cannot be read is no problem: its diff shows hunks. */
export function otherTexts(configDirs: readonly string[], backupsOf: (session: string) => BackupNames): OtherTexts {
  const textAt = memoizeRecent(readText, TEXTS_IN_MEMORY);
  function current(path: string): string | null {
    const stats = statsOf(path);
    return stats?.isFile() && stats.size <= TEXT_LIMIT ? textAt(`${versionOf(stats)}\n${path}`) : null;
  }
  const backups = (session: string, path: string): string[] =>
    [...(backupsOf(session).get(pathKey(path)) ?? [])].flatMap((name) =>
      configDirs.flatMap((configDir) => current(backupFileOf(configDir, session, name)) ?? []),
    );
  return { current, backups };
}
