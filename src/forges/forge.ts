import type { ForgeKind } from "../core/pulls/conventions/conventions";
import type { PullFacts } from "../core/pulls/facts";
import type { PullRef } from "../core/pulls/reference";
import type { Branch } from "../core/pulls/remote";
import type { PollProblem } from "../core/pulls/state";
import type { ConnectionCache } from "./connectionCache";

/** All that differs between forges, beside their conventions. Nothing outside this folder asks which forge it is. */
export interface Forge {
  /** The API's usual address. `host` may have a port, and `origin` is the same with its scheme. */
  apiOf(host: string, origin: string): string;
  /** Both of these answer for all that they are given, and never reject. */
  fetchPulls(connection: Connection, pulls: readonly PullRef[]): Promise<Map<PullRef, Outcome>>;
  searchBranches(connection: Connection, branches: readonly Branch[]): Promise<Map<Branch, BranchResult>>;
  /** How many pull requests one request can ask about. */
  batchSize: number;
  /** The doctor's one request, which tells whether a token works. */
  accessCheck: {
    path: string;
    /** Undefined leaves the answer to the reply's status and headers. */
    rateLimitIn?(body: unknown): RateLimit | "unlimited" | undefined;
    /** The reply's header that lists the token's scopes. It is missing or empty for a kind of token that has none. */
    scopesHeader?: string;
  };
  tokenScope: string;
  /** The ways to ask its command line for a host's token. The first that gives one counts. */
  tokenCommands: readonly TokenCommand[];
  /** Variables whose token its command line would print for more than one host, and the one host that each is meant for. */
  tokenVariables(env: NodeJS.ProcessEnv): Record<string, string | undefined>;
  /** VS Code's own sign-in, if it has one. */
  editorSignIn?: {
    label: string;
    /** Sessions match on their exact scopes. The first are the ones to ask for. */
    scopes: [string[], ...string[][]];
    /** The ids of its authentication providers. */
    providers: readonly string[];
    providerFor(host: string, userSetting: (name: string) => string | undefined): string | null;
  };
}

export interface TokenCommand {
  args(host: string): string[];
  /** Without this, the output is the token. May throw. */
  read?(output: string, host: ForgeHost): { value: string; expiresAt?: number } | null;
}

/** A forge that Waypoint may contact. */
export interface ForgeHost {
  /** As in pull request URLs: lower case, with its port if it has one. */
  host: string;
  kind: ForgeKind;
  /** The REST API's address, with no trailing slash. */
  api: string;
}

export interface RateLimit {
  limit: number;
  remaining: number;
  /** In seconds since the epoch, as the forges give it. */
  reset: number;
}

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
export type BranchResult = { kind: "branch"; url: string | null } | ForgeFailure;
