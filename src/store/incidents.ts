import { createHash } from "node:crypto";
import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DAY } from "../core/base/time";
import { codeOf } from "../system/errors";
import { makeFolderIn } from "../system/files";
import { storeFolder } from "./recordFolder";

const KEPT_MS = 7 * DAY;

function prune(folder: string, now: number): void {
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (stats?.isFile() && now - stats.mtimeMs > KEPT_MS) rmSync(file, { force: true });
  }
}

function createAlone(file: string): boolean {
  try {
    writeFileSync(file, "", { flag: "wx", mode: 0o600 });
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    throw error;
  }
}

/** For each incident, given by its keys: whether the caller is the first of all windows to claim it. */
export function claimIncidents(configDir: string, incidents: readonly string[][], now: number): boolean[] {
  const folder = join(storeFolder(configDir), "claims");
  makeFolderIn(configDir, folder);
  prune(folder, now);
  // In one order, stopping at the first loss, so that two windows cannot each take a part and both lose.
  return incidents.map((keys) =>
    [...new Set(keys)].sort().every((key) => createAlone(join(folder, createHash("sha256").update(key).digest("hex")))),
  );
}
