import { type FSWatcher, watch } from "chokidar";

/** Watches a changing set of files and flat folders. An event is only a hint to look again. */
export class Watcher {
  private readonly watchers = new Map<string, FSWatcher>();

  constructor(private readonly onHint: () => void) {}

  watchOnly(paths: ReadonlySet<string>): void {
    for (const [path, watcher] of this.watchers) {
      if (paths.has(path)) continue;
      this.watchers.delete(path);
      void watcher.close();
    }
    for (const path of paths) if (!this.watchers.has(path)) this.watchers.set(path, this.start(path));
  }

  private start(path: string): FSWatcher {
    const isKeyFile = (file: string): boolean => file.endsWith(".key");
    return (
      watch(path, { ignoreInitial: true, depth: 0, ignored: isKeyFile })
        .on("all", this.onHint)
        // chokidar drops a change that follows another within 50 ms, but still passes on the raw event.
        .on("raw", this.onHint)
        // A write between the last read and this moment raises no event.
        .on("ready", this.onHint)
        .on("error", this.onHint)
    );
  }
}
