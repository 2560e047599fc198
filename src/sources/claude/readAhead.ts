// A second thread for a long first read. It starts at the far end of the list and only fills the cache, so the two
// threads need no other word with each other, and nothing is lost if it fails.
import { Worker } from "node:worker_threads";
import { ignore } from "../failure";
import { Cache } from "../store/cache";
import type { TranscriptFile } from "./projects";
import { type Tails, Transcripts } from "./transcripts";

/** So many transcripts in a row with nothing to read. One or two may just be empty. */
const MET_THE_OTHER_THREAD = 5;

interface Errand {
  configDir: string;
  build: string;
  files: TranscriptFile[];
}

export function startReadAhead(script: string, errand: Errand): void {
  const resourceLimits = { maxYoungGenerationSizeMb: 12 };
  new Worker(script, { workerData: errand, resourceLimits }).on("error", ignore).unref();
}

export function readAhead({ configDir, build, files }: Errand): void {
  const cache = new Cache<Tails>(configDir, build, "sessions");
  let unneeded = 0;
  for (const { session, path } of files.toReversed()) {
    const bytesRead = new Transcripts(session, cache).read(path, false, () => false, ignore);
    unneeded = bytesRead === 0 ? unneeded + 1 : 0;
    if (unneeded === MET_THE_OTHER_THREAD) return;
  }
}
