// Claude Code copies a file before it first edits it, and again at a prompt if it has changed.
import { join } from "node:path";
import { type Fields, fields, text } from "../../core/base/fields";
import { absoluteFrom, baseName, pathKey, resolveFrom } from "../../core/base/paths";

/** The names of each file's backups by `pathKey`, the oldest first. Only the transcript tells them. */
export type BackupNames = Map<string, Set<string>>;

export const backupFileOf = (configDir: string, session: string, name: string): string =>
  join(configDir, "file-history", session, baseName(name));

export const listsBackups = ({ type }: Fields): boolean =>
  type === "file-history-snapshot" || type === "file-history-delta";

/** A path inside the session's folder is relative to that. */
export function noteBackups(names: BackupNames, entry: Fields, cwd: string): void {
  const listed = Object.entries(fields(fields(entry.snapshot).trackedFileBackups));
  for (const [path, backup] of [...listed, [text(entry.trackingPath) ?? "", entry.backup] as const]) {
    const [name, folder] = [text(fields(backup).backupFileName), text(fields(backup).realParentDir)];
    if (name === null) continue;
    const whole = absoluteFrom(cwd, path);
    for (const key of [whole, folder ? resolveFrom(folder, baseName(path)) : whole].map(pathKey))
      names.set(key, (names.get(key) ?? new Set<string>()).add(name));
  }
}
