import { createHash } from "node:crypto";
import { join } from "node:path";

/** Where Claude Code copies a file before it first edits it, and again at each prompt if it has changed. */
export const backupFolderOf = (configDir: string, session: string): string => join(configDir, "file-history", session);

/** A backup is named `<this><version>`. */
export const backupPrefixOf = (path: string): string =>
  `${createHash("sha256").update(path).digest("hex").slice(0, 16)}@v`;
