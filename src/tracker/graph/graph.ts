// The one way in which Waypoint notices change. What it reads from outside is an input, and all else is a lazy
// `computed` over inputs, so nobody lists dependencies by hand.

import { statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import type { ReadonlySignal, Signal } from "@preact/signals-core";
import { computed, signal, untracked } from "@preact/signals-core";
import type { Problem, Report } from "../../core/base/problem";
import { ignore, tryReading } from "../../system/errors";
import { versionOf } from "../../system/files";

/** File systems date a change coarsely, so a second one within this time may leave a file's stamp as it was. */
const STAMP_SETTLES_MS = 50;

/** A `computed` that keeps its last value while the new one is equal, so that nothing after it runs again. */
export function stable<T>(compute: () => T): ReadonlySignal<T> {
  let last: { value: T } | undefined;
  return computed(() => {
    const value = compute();
    if (last === undefined || !isDeepStrictEqual(value, last.value)) last = { value };
    return last.value;
  });
}

/** Makes one node for each key, when it is first asked for. */
export function family<T>(make: (key: string) => T): (key: string) => T {
  const nodes = new Map<string, T>();
  return (key) => nodes.get(key) ?? (nodes.set(key, make(key)).get(key) as T);
}

export class Graph {
  private readonly inputs = new Map<string, { signal: Signal<unknown>; look(): unknown }>();
  private readonly rounds = signal(0);
  private readonly reported = new Map<string, Problem>();

  constructor(readonly now: () => number) {}

  /** What could not be done since the last look everywhere. */
  get problems(): Problem[] {
    return [...this.reported.values()];
  }

  /** A computation that reports a problem runs again after the next look everywhere, and may then succeed. */
  readonly report: Report = (message, code) => {
    this.repeatEachRound();
    this.reported.set(message, { code, message });
  };

  /** Has the calling computation run again after each look everywhere: for what has no stamp, such as the clock. */
  repeatEachRound(): void {
    void this.rounds.value;
  }

  /** What `look` last gave. `lookAt` knows the input by its path. */
  input<T>(path: string, look: () => T): T {
    const input = this.inputs.get(path) ?? { signal: signal<unknown>(untracked(look)), look };
    this.inputs.set(path, input);
    return input.signal.value as T;
  }

  /** Has the calling computation run again when a file, or the names in a folder, may have changed. */
  dependOn(path: string): void {
    this.input(path, () => {
      const stats = tryReading(path, ignore, (file) => statSync(file, { throwIfNoEntry: false }));
      if (!stats) return null;
      return Math.abs(Date.now() - stats.ctimeMs) < STAMP_SETTLES_MS
        ? Symbol("unsettled")
        : `${versionOf(stats)} ${stats.ctimeMs}`;
    });
  }

  /** Looks again at those of some paths that are inputs. */
  lookAt(paths: Iterable<string>): void {
    for (const path of paths) {
      const input = this.inputs.get(path);
      const value = input?.look();
      if (input && !isDeepStrictEqual(value, input.signal.peek())) input.signal.value = value;
    }
  }

  lookEverywhere(): void {
    this.reported.clear();
    this.rounds.value++;
    this.lookAt(this.inputs.keys());
  }
}
