// A second thread for a long first read. It starts at the far end of the list and only fills the cache, so the two
// threads need no other word with each other, and nothing is lost if it fails.
import { Worker } from "node:worker_threads";
import { ignore } from "../failure";
import { Cache } from "../store/cache";
import type { TranscriptFile } from "./projects";
import { type Tails, Transcripts } from "./transcripts";

export interface Errand {
  configDir: string;
  reader: string;
  files: TranscriptFile[];
}

export function startReadAhead(script: string, errand: Errand): void {
  const resourceLimits = { maxYoungGenerationSizeMb: 12 };
  new Worker(script, { workerData: errand, resourceLimits }).on("error", ignore).unref();
}

export function readAhead({ configDir, reader, files }: Errand): void {
  const cache = new Cache<Tails>(configDir, reader, "sessions");
  for (const { session, path } of files.toReversed()) {
    const bytesRead = new Transcripts(session, cache).read(path, false, () => false, ignore);
    // It has met the other thread.
    if (bytesRead === 0) return;
  }
}
