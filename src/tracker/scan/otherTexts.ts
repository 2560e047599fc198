import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { type BackupNames, backupFileOf } from "../../agents/claude/backups";
import { memoizeRecent } from "../../core/base/memoize";
import { pathKey } from "../../core/base/paths";
import { type OtherTexts, TEXT_LIMIT } from "../../core/changes/wholeTexts";
import { ignore, tryReading } from "../../system/errors";
import { versionOf } from "../../system/files";

const TEXTS_IN_MEMORY = 500;

/** A key holds the path after its version, so that a change is read again. */
const pathIn = (key: string): string => key.slice(key.indexOf("\n") + 1);

function readText(key: string): string | null {
  const bytes = tryReading(pathIn(key), ignore, (path) => readFileSync(path));
  return bytes && isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : null;
}

/** A file that cannot be read is no problem: its diff shows hunks. */
export function otherTexts(configDirs: readonly string[], backupsOf: (session: string) => BackupNames): OtherTexts {
  const textAt = memoizeRecent(readText, TEXTS_IN_MEMORY);
  function current(path: string): string | null {
    const stats = tryReading(path, ignore, (file) => statSync(file, { throwIfNoEntry: false }));
    return stats?.isFile() && stats.size <= TEXT_LIMIT ? textAt(`${versionOf(stats)}\n${path}`) : null;
  }
  const backups = (session: string, path: string): string[] =>
    [...(backupsOf(session).get(pathKey(path)) ?? [])].flatMap((name) =>
      configDirs.flatMap((configDir) => current(backupFileOf(configDir, session, name)) ?? []),
    );
  return { current, backups };
}
