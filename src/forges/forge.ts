import type { Branch } from "../core/pulls/action";
import type { PullFacts } from "../core/pulls/facts";
import type { ForgeHost } from "../core/pulls/hosts";
import type { PullRef } from "../core/pulls/reference";
import type { PollProblem } from "../core/pulls/state";
import type { ConnectionCache } from "./connectionCache";

export interface Connection {
  host: ForgeHost;
  token: string;
  /** Clients read these, and add to them. */
  cache: ConnectionCache;
  now: () => number;
  /** Ends every request in flight. */
  signal: AbortSignal;
}

export interface ForgeFailure {
  kind: "failure";
  problem: PollProblem;
  /** When a forge that limits requests said to come back. */
  retryAt?: number;
}

export type Outcome = { kind: "facts"; facts: PullFacts } | ForgeFailure;

/** The address of a branch's open pull request, if it has one. */
export type BranchResult = { kind: "finding"; url: string | null } | ForgeFailure;

/** Each call answers for all that it is given, and never rejects. */
export interface ForgeClient {
  fetchPulls(connection: Connection, pulls: readonly PullRef[]): Promise<Map<PullRef, Outcome>>;
  searchBranches(connection: Connection, branches: readonly Branch[]): Promise<Map<Branch, BranchResult>>;
  /** How many pull requests one request can ask about. */
  batchSize: number;
}
