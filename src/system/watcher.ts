import { type ChokidarOptions, type FSWatcher, watch } from "chokidar";
import { causeOf, codeOf } from "./errors";

/** Linux reports its limit on watchers with the code for a full disk. */
const RUN_OUT = ["ENOSPC", "EMFILE"];

const isKeyFile = (file: string): boolean => file.endsWith(".key");

export const watchOptionsOn = (platform: NodeJS.Platform): ChokidarOptions => ({
  ignoreInitial: true,
  depth: 0,
  ignored: isKeyFile,
  // A watcher on Windows holds its folder open, so that no folder above it can be renamed. Polling holds nothing.
  backend: platform === "win32" ? "polling" : "auto",
});

/** Watches a changing set of files and flat folders. An event is only a hint to look again. */
export class Watcher {
  private readonly watchers = new Map<string, FSWatcher>();
  private readonly failures = new Map<string, string>();

  constructor(private readonly onHint: () => void) {}

  /** Why some path is not being watched, if any is not. */
  get failure(): string | null {
    return this.failures.values().next().value ?? null;
  }

  /** With `retry`, those that failed are started again. */
  watchOnly(paths: ReadonlySet<string>, retry = false): void {
    for (const [path, watcher] of this.watchers) {
      if (paths.has(path) && !(retry && this.failures.has(path))) continue;
      this.watchers.delete(path);
      this.failures.delete(path);
      void watcher.close();
    }
    for (const path of paths) if (!this.watchers.has(path)) this.watchers.set(path, this.start(path));
  }

  private start(path: string): FSWatcher {
    return (
      watch(path, watchOptionsOn(process.platform))
        .on("all", this.onHint)
        // chokidar drops a change that follows another within 50 ms, but still passes on the raw event.
        .on("raw", this.onHint)
        // A write between the last read and this moment raises no event.
        .on("ready", this.onHint)
        .on("error", (error) => {
          this.failures.set(
            path,
            RUN_OUT.includes(codeOf(error) ?? "") ? "the system has no watchers left" : causeOf(error),
          );
          this.onHint();
        })
    );
  }
}
