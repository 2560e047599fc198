import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { ForgeKind } from "../../../src/core/pulls/conventions/conventions";
import { pullRef } from "../../../src/core/pulls/reference";
import type { ForgeHost } from "../../../src/forges/forge";

/** A pull request in words that fit both forges. With only a title, it is ready to merge. */
export interface Scenario {
  title: string;
  state?: "open" | "merged" | "closed";
  ci?: "passed" | "failed" | "running" | "cancelled" | "manual" | "none";
  /** The name of the check that `ci` describes. */
  check?: string;
  draft?: boolean;
  conflicts?: boolean;
  behind?: boolean;
  /**
   * `required`: nobody was asked. `requested`: `reviewer` was. `yours`: the token's owner was. `again`: `reviewer`
   * objected, and was asked again. `commented`: they answered with no verdict.
   */
  review?: "required" | "requested" | "yours" | "changes" | "again" | "commented" | "approved";
  reviewer?: string;
  /** One who approved without being asked, which is all that the rules require. */
  approver?: string;
  /** What the token's owner may do. `restricted`: write, but not to the base branch. */
  access?: "write" | "restricted" | "read";
  /** GitHub's. The kind of account that `reviewer` is. */
  reviewerType?: "User" | "Bot" | "Mannequin" | "Team";
  /** GitHub's. A fork's workflow that awaits approval. */
  heldWorkflow?: string;
  /** GitHub's. Its share of the resources that one query may use. */
  weight?: number;
  /** GitLab's. It has no commits. */
  empty?: boolean;
  /** GitLab's. It may not be merged before this time. */
  mergeAfter?: string;
  openThreads?: number;
  merge?: "checking" | "blocked" | "auto" | "queued";
  branch?: string;
  /** The repository that holds `branch`, if that is a fork. */
  fork?: string;
  base?: string;
  commit?: string;
  updatedAt?: number;
  /** When its check ended. */
  checkedAt?: number;
  /** Fields in the forge's own words, laid over the pull request. */
  raw?: Record<string, unknown>;
}

export interface ForgeRequest {
  method: string;
  path: string;
  authorization: string | undefined;
  body: string;
}

export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  /** A string is sent as HTML, anything else as JSON. */
  body: unknown;
}

export interface ForgeOptions {
  repository?: string;
  /** A name that it had before, which still leads to it. */
  formerly?: string;
  /** The origin in pull request URLs, such as `https://git.example.com`. By default, the server's own. */
  origin?: string;
}

export interface LoopbackForge {
  /** Ready for the `waypoint.hosts` setting. */
  host: ForgeHost;
  token: string;
  urlOf(number: number): string;
  /** Replaces all that the forge says of this pull request. */
  set(number: number, scenario: Scenario): void;
  /** Answers in the forge's place wherever `reply` returns something. Null ends that. */
  intercept(reply: ((request: ForgeRequest) => Reply | undefined) | null): void;
  /** Sent with every reply. */
  headers: Record<string, string>;
  requests: ForgeRequest[];
  close(): Promise<void>;
}

export interface Repository {
  /** In lower case. */
  names: string[];
  pulls: Map<number, Scenario>;
  urlOf(number: number): string;
}

export async function startLoopback(
  kind: ForgeKind,
  options: ForgeOptions,
  answer: (request: ForgeRequest, repository: Repository) => Reply | Promise<Reply>,
): Promise<LoopbackForge> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const { repository: path = "acme/shop-api", origin = address } = options;
  const names = [path, options.formerly ?? path].map((name) => name.toLowerCase());
  const repository: Repository = {
    names,
    pulls: new Map(),
    urlOf: (number) => pullRef(kind, origin, path, number).url,
  };
  const token = `loopback-${kind}-token`;
  const requests: ForgeRequest[] = [];
  let intercepted: Parameters<LoopbackForge["intercept"]>[0] = null;

  server.on("request", async (incoming, outgoing) => {
    const { method = "GET", url = "/", headers } = incoming;
    const request = {
      method,
      path: url,
      authorization: headers.authorization,
      body: await text(incoming).catch(String),
    };
    requests.push(request);
    const signedIn = request.authorization?.replace(/^(bearer|token) /i, "") === token;
    const reply =
      intercepted?.(request) ??
      (signedIn ? await answer(request, repository) : { status: 401, body: { message: "Bad credentials" } });
    const isPage = typeof reply.body === "string";
    outgoing.writeHead(reply.status ?? 200, {
      "content-type": isPage ? "text/html" : "application/json",
      ...forge.headers,
      ...reply.headers,
    });
    outgoing.end(isPage ? reply.body : JSON.stringify(reply.body));
  });

  const forge: LoopbackForge = {
    headers: {},
    host: { host: new URL(origin).host, kind, api: `${address}/api/${kind === "github" ? "v3" : "v4"}` },
    token,
    urlOf: repository.urlOf,
    set: (number, scenario) => void repository.pulls.set(number, scenario),
    intercept: (reply) => {
      intercepted = reply;
    },
    requests,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
  return forge;
}
