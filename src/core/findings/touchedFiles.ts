// The files that the work touched, each with its edits. It needs no whole text, so it works on hunks alone.
import type { EditText } from "../changes/edit";
import { memoizeRecent } from "../memoize";
import { baseName, isWithin, pathKey, relativeTo } from "../paths";
import type { PlanWork } from "../progress/record";
import type { Move } from "../work/work";

const TEMPORARY = /^(?:\/private)?\/(?:tmp|var\/folders|var\/tmp)\/|[\\/]AppData[\\/]Local[\\/]Temp[\\/]/i;
export const PATHS_CACHED = 20_000;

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

const keyOf = memoizeRecent(pathKey, PATHS_CACHED);

export function touchedFilesIn(work: readonly PlanWork[], root: string): TouchedFile[] {
  const files = new Map<string, TouchedFile>();
  const placed = (path: string): Pick<TouchedFile, "path" | "name" | "base"> => ({
    path,
    name: relativeTo(root, path).replaceAll("\\", "/"),
    base: baseName(path),
  });
  function fileAt(path: string, isNew: boolean): TouchedFile {
    const key = keyOf(path);
    const file = files.get(key) ?? {
      ...placed(path),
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
    const key = keyOf(from);
    const inside = files.has(key) ? [] : [...files].filter(([one]) => one.startsWith(`${key}/`));
    for (const file of inside.length > 0 ? inside.map(([, one]) => one) : [fileAt(from, false)]) {
      if (to === null) Object.assign(file, { isDeleted: true, deletedAt: index });
      else {
        files.delete(keyOf(file.path));
        Object.assign(file, placed(to + file.path.slice(from.length)));
        files.set(keyOf(file.path), file);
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
  return [...files.values()].filter(({ path }) => !isScratch(path, root));
}
