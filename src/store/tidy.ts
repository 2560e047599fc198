// Removes from the store what should not be there: secrets, and the remains of killed writes.

import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeFileSync } from "atomically";
import { version } from "../../package.json";
import { maskSecrets } from "../core/base/secrets";
import { HOUR } from "../core/base/time";
import { hasMarkExpired, markKey } from "../core/view/sessions/marks";
import { ignore } from "../system/errors";
import { namesIn, stampOf } from "../system/files";
import type { Index } from "./cache";
import { storeFolder } from "./location";
import { isSetAside } from "./recordFolder";
import type { Store } from "./store";

/** As `atomically` names the file that it writes first. */
const TEMPORARY = /\.tmp-\d{10}[\da-f]{6}$/;
/** No write takes this long. */
const ABANDONED_MS = HOUR;

const pathsIn = (folder: string): string[] => namesIn(folder, ignore).map((name) => join(folder, name));

/** False if it failed, and is left for the next start. */
function attempt(change: () => void): boolean {
  try {
    change();
    return true;
  } catch {
    return false;
  }
}

function removeIfAbandoned(path: string): void {
  if (Date.now() - statSync(path).mtimeMs > ABANDONED_MS) rmSync(path);
}

function maskFile(path: string): void {
  const text = readFileSync(path, "utf8");
  const masked = maskSecrets(text);
  if (masked !== text) writeFileSync(path, masked, { mode: 0o600 });
}

/** Gives the stamps of the files that hold no secret. Those with a stamp in `clean` are not read again. */
function maskRecords(records: Store[keyof Store], clean: ReadonlySet<string>): string[] {
  return pathsIn(records.folder).flatMap((path) => {
    const isClean =
      clean.has(stampOf(path, ignore) ?? "") ||
      (isSetAside(path) ? attempt(() => maskFile(path)) : path.endsWith(".json") && records.mask(path, ignore));
    return (isClean && stampOf(path, ignore)) || [];
  });
}

export function tidyStore(store: Store, configDir: string, index: Index, now: number): void {
  const root = storeFolder(configDir);
  // Earlier versions kept other caches, with excerpts that they masked less well.
  for (const name of ["readings", "builds"])
    attempt(() => rmSync(join(root, "cache", name), { recursive: true, force: true }));
  for (const mark of store.sessions.read(ignore))
    if (hasMarkExpired(mark, now)) store.sessions.remove(markKey(mark), ignore);

  const folders = [root, join(root, "cache", "pulls"), ...Object.values(store).map(({ folder }) => folder)];
  for (const path of folders.flatMap(pathsIn)) if (TEMPORARY.test(path)) attempt(() => removeIfAbandoned(path));

  // Each version looks once at each file, since it may know more secrets than the one that wrote it.
  const before = new Set(index.get<string[]>("store", "masked", version));
  const clean = Object.values(store).flatMap((records) => maskRecords(records, before));
  if (clean.some((stamp) => !before.has(stamp))) index.put("store", "masked", version, clean);
}
