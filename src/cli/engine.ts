import { setFlagsFromString } from "node:v8";

/**
 * Sets V8 up for a long read, on all threads. Any change of a flag voids the code that Node comes precompiled with,
 * which doubles the time to start a thread. So this waits until the second thread runs, or the first look is over.
 */
export function tuneEngine(): void {
  // V8 lets a heap grow to several times what is live, which on years of history is mostly spent parses.
  setFlagsFromString("--heap-growing-percent=25");
  // A first read is over too soon for inlining to repay its compilation, which takes a core from the reading threads.
  setFlagsFromString("--no-turbo-inlining");
}
