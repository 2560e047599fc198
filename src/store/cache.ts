// The index: what idle time has learnt, so that no start has to learn it again. All of it can be made anew.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DAY } from "../core/base/time";
import { ignore, tryReading } from "../system/errors";
import { makeFolderIn, namesIn } from "../system/files";
import { storedJson, storeFolder } from "./recordFolder";

/** Raise this whenever the same files would give another header, digest or plan. An update alone must not lose the index. */
const INDEX_FORMAT = 10;

/** Another Waypoint may be in use too, such as the command line beside the extension. */
const OTHER_FORMATS_KEPT_MS = 7 * DAY;

export const hashOf = (text: string | Buffer): string => createHash("sha1").update(text).digest("hex");
const HASH_LENGTH = hashOf("").length;

export type Shelf =
  | "trails"
  | "trailLabels"
  | "storedTrailLabels"
  | "headers"
  | "digests"
  | "verdicts"
  | "plans"
  | "titles"
  | "remotes"
  | "store";

const ageOf = (path: string): number => Date.now() - statSync(path).mtimeMs;

/** Each entry has a stamp of what it was made from, and counts only while that is the same. Nothing here fails. */
export class Index {
  private readonly formats: string;
  private readonly folder: string;

  constructor(private readonly configDir: string) {
    this.formats = join(storeFolder(configDir), "cache", "index");
    this.folder = join(this.formats, String(INDEX_FORMAT));
  }

  /** With no `stamp`, any entry of that key will do. */
  get<T>(shelf: Shelf, key: string, stamp?: string): T | undefined {
    const path = join(this.folder, shelf, hashOf(key));
    // A first read misses every time, and an error costs far more than a question.
    if (!existsSync(path)) return undefined;
    try {
      // A file starts with the hash of the rest, so one that is damaged or half written reads as absent.
      const bytes = readFileSync(path);
      const body = bytes.subarray(HASH_LENGTH);
      const entry = bytes.toString("utf8", 0, HASH_LENGTH) === hashOf(body) && JSON.parse(body.toString());
      return entry && (stamp === undefined || entry.key === stamp) ? entry.value : undefined;
    } catch {
      return undefined;
    }
  }

  /** Gives the value as `get` will: masked, and with no slice that keeps a transcript's long strings in memory. */
  put<T>(shelf: Shelf, key: string, stamp: string, value: T): T {
    const json = storedJson({ key: stamp, value });
    const folder = join(this.folder, shelf);
    try {
      if (!existsSync(folder)) makeFolderIn(this.configDir, folder);
      writeFileSync(join(folder, hashOf(key)), hashOf(json) + json, { mode: 0o600 });
    } catch {
      // The value is made again next time.
    }
    return JSON.parse(json).value;
  }

  remember<T>(shelf: Shelf, key: string, stamp: string, make: () => T): T {
    return this.get<T>(shelf, key, stamp) ?? this.put(shelf, key, stamp, make());
  }

  /** Removes a shelf's other entries, or those of them past an age. */
  keepOnly(shelf: Shelf, keys: Iterable<string>, youngerThanMs?: number): void {
    const kept = new Set([...keys].map(hashOf));
    const folder = join(this.folder, shelf);
    this.remove(folder, (name) => !kept.has(name) && (!youngerThanMs || ageOf(join(folder, name)) >= youngerThanMs));
  }

  /** Another format may hold what the user has just had forgotten, and then goes `atOnce`. */
  removeOtherFormats(atOnce: boolean): void {
    // Writing to the shelves does not show that this format is in use.
    tryReading(this.folder, ignore, (folder) => utimesSync(folder, new Date(), new Date()));
    this.remove(this.formats, (name) =>
      atOnce ? name !== String(INDEX_FORMAT) : ageOf(join(this.formats, name)) > OTHER_FORMATS_KEPT_MS,
    );
  }

  private remove(folder: string, isUnwanted: (name: string) => boolean): void {
    try {
      for (const name of namesIn(folder, ignore).filter(isUnwanted)) rmSync(join(folder, name), { recursive: true });
    } catch {
      // Another window is at the same work.
    }
  }
}
