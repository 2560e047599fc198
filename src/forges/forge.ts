import type { Branch } from "../core/pulls/action";
import type { PullFacts } from "../core/pulls/facts";
import type { ForgeHost } from "../core/pulls/hosts";
import type { PullRef } from "../core/pulls/reference";
import type { PollTrouble } from "../core/pulls/state";
import type { Lessons } from "./lessons";

export interface Connection {
  host: ForgeHost;
  token: string;
  /** Clients read these, and add to them. */
  lessons: Lessons;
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

/** The address of a branch's open pull request, if it has one. */
export type Finding = { kind: "finding"; url: string | null } | Failure;

/** Each call answers for all that it is given, and never rejects. */
export interface ForgeClient {
  fetchPulls(connection: Connection, pulls: readonly PullRef[]): Promise<Map<PullRef, Outcome>>;
  searchBranches(connection: Connection, branches: readonly Branch[]): Promise<Map<Branch, Finding>>;
  /** How many pull requests one request can ask about. */
  batchSize: number;
}
