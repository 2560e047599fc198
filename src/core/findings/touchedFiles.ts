// The files that the work touched, each with its edits. It needs no whole text, so it works on hunks alone.
import type { EditText } from "../changes/edit";
import { memoizeRecent } from "../memoize";
import { baseName, isWithin, pathKey, relativeTo } from "../paths";
import type { PlanWork } from "../progress/record";
import type { Move } from "../work/work";

const TEMPORARY = /^(?:\/private)?\/(?:tmp|var\/folders|var\/tmp)\/|[\\/]AppData[\\/]Local[\\/]Temp[\\/]/i;
export const PATHS_CACHED = 20_000;
const ROOTS_CACHED = 4;

export interface TouchedFile {
  /** Where it is now. */
  path: string;
  /** From the root, with forward slashes. */
  name: string;
  base: string;
  /** Whether the work made it. */
  isNew: boolean;
  isDeleted: boolean;
  /** None once the transcript is gone. */
  sources: EditText[];
  /** The place in the work of its last edit, or -1. */
  lastEdit: number;
  /** The same for its removal. */
  deletedAt: number;
}

export const isScratch = (path: string, root: string): boolean => TEMPORARY.test(`${path}/`) && !isWithin(path, root);

type Place = Pick<TouchedFile, "path" | "name" | "base"> & { key: string; isScratch: boolean };

const placesIn = memoizeRecent(
  (root) =>
    memoizeRecent(
      (path): Place => ({
        path,
        name: relativeTo(root, path).replaceAll("\\", "/"),
        base: baseName(path),
        key: pathKey(path),
        isScratch: isScratch(path, root),
      }),
      PATHS_CACHED,
    ),
  ROOTS_CACHED,
);

export function touchedFilesIn(work: readonly PlanWork[], root: string): TouchedFile[] {
  const files = new Map<string, TouchedFile & Place>();
  const placeOf = placesIn(root);
  function fileAt(at: string, isNew: boolean): TouchedFile & Place {
    const { path, name, base, key, isScratch } = placeOf(at);
    const file = files.get(key) ?? {
      path,
      name,
      base,
      key,
      isScratch,
      isNew,
      isDeleted: false,
      sources: [],
      lastEdit: -1,
      deletedAt: -1,
    };
    files.set(key, file);
    return file;
  }
  function move({ from, to }: Move, index: number): void {
    const { key } = placeOf(from);
    const folder = `${key}/`;
    const inside = files.has(key) ? [] : [...files.values()].filter((file) => file.key.startsWith(folder));
    for (const file of inside.length > 0 ? inside : [fileAt(from, false)]) {
      if (to === null) Object.assign(file, { isDeleted: true, deletedAt: index });
      else {
        files.delete(file.key);
        Object.assign(file, placeOf(to + file.path.slice(from.length)));
        files.set(file.key, file);
      }
    }
  }
  for (const [index, one] of work.entries()) {
    if (one.kind === "command") for (const moved of one.moves) move(moved, index);
    if (one.kind !== "edit") continue;
    const file = fileAt(one.path, one.created);
    file.isDeleted = false;
    file.lastEdit = index;
    if (one.source) file.sources.push(one.source);
  }
  return [...files.values()].filter((file) => !file.isScratch);
}
