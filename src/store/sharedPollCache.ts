import { createHash } from "node:crypto";
import { readdir, readFile, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { writeFile as writeAtomically } from "atomically";
import * as v from "valibot";
import { version } from "../../package.json";
import { DAY } from "../core/base/time";
import { codeOf, ignore } from "../system/errors";
import { makeFolderIn } from "../system/files";
import { storedJson, storeFolder } from "./recordFolder";

const RETRY_MS = 50;
const HEARTBEAT_MS = 2000;
/** A lock with no heartbeat for this long was left by a window that has gone. */
const ABANDONED_MS = 10_000;
const UNUSED_MS = 90 * DAY;

const ageOf = async (path: string): Promise<number> => Math.abs(Date.now() - (await stat(path)).mtimeMs);

/** What windows and the command line share of their polling. Nothing here fails: without it, each polls for itself. */
export class SharedPollCache {
  private readonly folder: string;
  private hasRemovedUnused = false;

  constructor(private readonly configDir: string) {
    this.folder = join(storeFolder(configDir), "cache", "pulls");
  }

  /** A file that is missing or damaged reads as the schema's defaults. */
  async read<T>(key: string, schema: v.GenericSchema<unknown, T>): Promise<T> {
    try {
      return v.parse(schema, JSON.parse(await readFile(this.pathOf(key, "json"), "utf8")));
    } catch {
      return v.parse(schema, {});
    }
  }

  async write(key: string, data: unknown): Promise<void> {
    // With no timeout, a folder that cannot be written costs one attempt.
    const options = { mode: 0o600, fsync: false, timeout: 0 };
    const path = this.pathOf(key, "json");
    await this.makeFolder()
      .then(() => writeAtomically(path, storedJson(data), options))
      .catch(ignore);
    if (!this.hasRemovedUnused) await this.removeUnused().catch(ignore);
  }

  /** Runs `work` once no other window is at work under the same key. */
  async alone<T>(key: string, signal: AbortSignal, work: () => Promise<T>): Promise<T | undefined> {
    const path = this.pathOf(key, "claim");
    const locked = await this.lock(path, signal).catch(() => false);
    if (!locked) return signal.aborted ? undefined : work();
    const heartbeat = setInterval(() => utimes(path, new Date(), new Date()).catch(ignore), HEARTBEAT_MS).unref();
    try {
      return await work();
    } finally {
      clearInterval(heartbeat);
      await rm(path, { force: true }).catch(ignore);
    }
  }

  private async lock(path: string, signal: AbortSignal): Promise<true> {
    for (;;) {
      await this.makeFolder();
      try {
        await writeFile(path, "", { flag: "wx", mode: 0o600 });
        return true;
      } catch (error) {
        if (codeOf(error) !== "EEXIST") throw error;
      }
      if ((await ageOf(path).catch(() => 0)) > ABANDONED_MS) await rm(path, { force: true });
      else await sleep(RETRY_MS, undefined, { signal });
    }
  }

  /** Removes what earlier versions and earlier tokens left. */
  private async removeUnused(): Promise<void> {
    this.hasRemovedUnused = true;
    for (const path of (await readdir(this.folder)).map((name) => join(this.folder, name))) {
      if ((await ageOf(path)) > UNUSED_MS) await rm(path, { force: true });
    }
  }

  private async makeFolder(): Promise<void> {
    makeFolderIn(this.configDir, this.folder);
  }

  private pathOf(key: string, extension: string): string {
    return join(this.folder, `${version}-${createHash("sha256").update(key).digest("hex").slice(0, 16)}.${extension}`);
  }
}
