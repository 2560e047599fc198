import { Worker } from "node:worker_threads";
import { ignore } from "../../sources/failure";

const ENDED = -1;

/** Gives threads that run a script. The first is started at once, so that it boots while its user is still loading. */
export function threadsOf(script: string): () => Worker {
  const early = [new Worker(script).on("error", ignore)];
  return () => {
    const thread = early.pop();
    return thread && thread.threadId !== ENDED ? thread : new Worker(script);
  };
}
