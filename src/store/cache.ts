import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DAY } from "../core/time";
import { ignore } from "../system/errors";
import { makeFolderIn, namesIn } from "../system/files";
import { storeFolder } from "./location";
import { storedJson } from "./recordFolder";

/** Another build may be in use too, such as the command line's beside the extension's. */
const OTHER_BUILDS_KEPT_MS = 7 * DAY;

export const hashOf = (text: string | Buffer): string => createHash("sha1").update(text).digest("hex");
const HASH_LENGTH = hashOf("").length;

/** Readings that can be made again, so nothing here fails. Each build of the reader has its own. */
export class Cache<T> {
  private readonly builds: string;
  private readonly folder: string;

  /** With no `build`, nothing is kept. */
  constructor(
    private readonly configDir: string,
    private readonly build: string | null,
    name: string,
  ) {
    this.builds = join(storeFolder(configDir), "cache", "builds");
    this.folder = join(this.builds, build ?? "", name);
  }

  /** A file starts with the hash of the rest, so one that is damaged or half written reads as absent. */
  get(key: string): T | undefined {
    const path = join(this.folder, hashOf(key));
    // A first read misses every time, and an error costs far more than a question.
    if (this.build === null || !existsSync(path)) return undefined;
    try {
      const bytes = readFileSync(path);
      const body = bytes.subarray(HASH_LENGTH);
      return bytes.toString("utf8", 0, HASH_LENGTH) === hashOf(body) ? JSON.parse(body.toString()) : undefined;
    } catch {
      return undefined;
    }
  }

  put(key: string, data: T): void {
    if (this.build === null) return;
    try {
      const json = storedJson(data);
      if (!existsSync(this.folder)) makeFolderIn(this.configDir, this.folder);
      writeFileSync(join(this.folder, hashOf(key)), hashOf(json) + json, { mode: 0o600 });
    } catch {
      // It is read again next time.
    }
  }

  /** Removes all other entries, or those of them past an age, and what other builds left long ago. */
  keepOnly(keys: Iterable<string>, youngerThanMs?: number): void {
    if (this.build === null) return;
    const kept = new Set([...keys].map(hashOf));
    const ageOf = (path: string): number => Date.now() - statSync(path).mtimeMs;
    const isKept = (name: string): boolean =>
      kept.has(name) || (youngerThanMs !== undefined && ageOf(join(this.folder, name)) < youngerThanMs);
    const isOld = (name: string): boolean =>
      name !== this.build && ageOf(join(this.builds, name)) > OTHER_BUILDS_KEPT_MS;
    try {
      // Writing to the folders inside it does not show that this build is in use.
      utimesSync(dirname(this.folder), new Date(), new Date());
      for (const name of namesIn(this.folder, ignore)) if (!isKept(name)) rmSync(join(this.folder, name));
      for (const name of namesIn(this.builds, ignore).filter(isOld))
        rmSync(join(this.builds, name), { recursive: true });
    } catch {
      // Another window is at the same work.
    }
  }
}
