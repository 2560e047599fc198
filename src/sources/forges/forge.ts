import type { PullFacts } from "../../core/pulls/facts";
import type { ForgeHost } from "../../core/pulls/hosts";
import type { PullRef } from "../../core/pulls/reference";
import type { PollTrouble } from "../../core/pulls/state";

export interface Connection {
  host: ForgeHost;
  token: string;
  now: () => number;
  /** Ends every request in flight. */
  signal: AbortSignal;
}

export interface Failure {
  kind: "failure";
  trouble: PollTrouble;
  /** When a forge that limits requests said to come back. */
  retryAt?: number;
}

export type Outcome = { kind: "facts"; facts: PullFacts } | Failure;

/** Gives each pull request an outcome, and never rejects. */
export type FetchPulls = (connection: Connection, pulls: readonly PullRef[]) => Promise<Map<PullRef, Outcome>>;

const TIMEOUT_MS = 15_000;

export function deadline({ signal }: Connection): AbortSignal {
  // Not `AbortSignal.timeout`: `any` holds its sources weakly, and Node 20 may collect that one before it fires.
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), TIMEOUT_MS).unref();
  return AbortSignal.any([signal, timeout.signal]);
}
