// The two files that polling keeps in the cache for each host.

import * as v from "valibot";
import { DAY } from "../../core/base/time";
import { PollFailureSchema } from "../../core/pulls/pollFailure";
import { PollResultSchema } from "../../core/pulls/pollResult";
import { PollProblemSchema } from "../../core/pulls/state";
import { ConnectionCacheSchema } from "../../forges/connectionCache";
import type { ForgeHost } from "../../forges/forge";

const KEPT_MS = 90 * DAY;

/** A look for a branch's open pull request. `denied`: the token may not see the repository. */
const SearchSchema = v.object({ at: v.number(), url: v.nullable(v.string()), denied: v.optional(v.boolean()) });
export type Search = v.InferOutput<typeof SearchSchema>;

/** What the host said, which holds for every window. */
export const HostPollsSchema = v.object({
  results: v.optional(v.record(v.string(), PollResultSchema), () => ({})),
});
export type HostPolls = v.InferOutput<typeof HostPollsSchema>;

/** What holds only for one token, so that a token that sees less does not mislead a window with a better one. */
export const TokenPollsSchema = v.object({
  failures: v.optional(v.record(v.string(), PollFailureSchema), () => ({})),
  searches: v.optional(v.record(v.string(), SearchSchema), () => ({})),
  /** The host has rejected the token so many times in a row. Until `retryAt`, only a refresh sends it again. */
  rejection: v.optional(v.object({ retryAt: v.number(), running: v.number() })),
  /** `running` counts the polls in a row that met a limit. */
  limit: v.optional(v.object({ problem: PollProblemSchema, retryAt: v.number(), running: v.number() })),
  cache: v.optional(ConnectionCacheSchema, {}),
});
export type TokenPolls = v.InferOutput<typeof TokenPollsSchema>;

export const hostKey = ({ host, api }: ForgeHost): string => `${host} ${api}`;

/** The cache keeps only a short hash of a key. */
export const tokenKey = (host: ForgeHost, token: string): string => `${hostKey(host)} ${token}`;

/** Removes old entries, apart from those that are still in use. */
export function forgetOld(entries: Record<string, { at: number }>, now: number, inUse: (key: string) => boolean): void {
  for (const [key, { at }] of Object.entries(entries)) if (now - at > KEPT_MS && !inUse(key)) delete entries[key];
}
