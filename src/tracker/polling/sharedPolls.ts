// The two files that polling keeps in the cache for each host.

import * as v from "valibot";
import type { ForgeHost } from "../../core/pulls/hosts";
import { SetbackSchema } from "../../core/pulls/pollFailure";
import { SightingSchema } from "../../core/pulls/pollResult";
import { PollTroubleSchema } from "../../core/pulls/state";
import { DAY } from "../../core/time";
import { LessonsSchema } from "../../forges/lessons";

const KEPT_MS = 90 * DAY;

/** A look for a branch's open pull request. */
const SearchSchema = v.object({ at: v.number(), url: v.nullable(v.string()) });
export type Search = v.InferOutput<typeof SearchSchema>;

/** What the host said, which holds for every window. */
export const HostLedgerSchema = v.object({
  sightings: v.optional(v.record(v.string(), SightingSchema), () => ({})),
  /** `running` counts the rounds in a row that met a limit. */
  limit: v.optional(v.object({ trouble: PollTroubleSchema, retryAt: v.number(), running: v.number() })),
});
export type HostLedger = v.InferOutput<typeof HostLedgerSchema>;

/** What holds only for one token, so that a token that sees less does not mislead a window with a better one. */
export const TokenLedgerSchema = v.object({
  setbacks: v.optional(v.record(v.string(), SetbackSchema), () => ({})),
  searches: v.optional(v.record(v.string(), SearchSchema), () => ({})),
  lessons: v.optional(LessonsSchema, {}),
});
export type TokenLedger = v.InferOutput<typeof TokenLedgerSchema>;

export const hostKey = ({ host, api }: ForgeHost): string => `${host} ${api}`;

/** The cache keeps only a short hash of a key. */
export const tokenKey = (host: ForgeHost, token: string): string => `${hostKey(host)} ${token}`;

/** Removes old entries, apart from those that are still in use. */
export function forgetOld(entries: Record<string, { at: number }>, now: number, inUse: (key: string) => boolean): void {
  for (const [key, { at }] of Object.entries(entries)) if (now - at > KEPT_MS && !inUse(key)) delete entries[key];
}
