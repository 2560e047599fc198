import * as v from "valibot";
import { CONVENTIONS, FORGE_KINDS } from "../core/pulls/conventions";
import { FORGES } from ".";
import type { ForgeHost } from "./forge";

const HOST_PROBLEM = '"host" must be a name such as git.example.com';
const KIND_PROBLEM = `"kind" must be ${FORGE_KINDS.map((kind) => `"${kind}"`).join(" or ")}`;
const API_PROBLEM = '"api" must be an http(s) address with no password or query';

const withScheme = (host: string): string => (/^https?:\/\//i.test(host) ? host : `https://${host}`);
const isPlainAddress = (text: string): boolean => /^https?:\/\/[^\s@?#]+$/i.test(text) && URL.canParse(text);

const Entry = v.strictObject(
  {
    host: v.pipe(
      v.string(HOST_PROBLEM),
      v.trim(),
      v.transform(withScheme),
      v.check((address) => isPlainAddress(address) && /^\w+:\/\/[\w[][\w.:\]-]*\/?$/.test(address), HOST_PROBLEM),
    ),
    kind: v.pipe(v.string(KIND_PROBLEM), v.trim(), v.toLowerCase(), v.picklist(FORGE_KINDS, KIND_PROBLEM)),
    api: v.optional(v.pipe(v.string(API_PROBLEM), v.trim(), v.check(isPlainAddress, API_PROBLEM))),
  },
  'it must have "host" and "kind", and nothing else but "api"',
);

function forgeHost({ host: address, kind, api }: v.InferOutput<typeof Entry>): ForgeHost {
  const { host, origin } = new URL(address);
  return { host, kind, api: api?.replace(/(?<!\/)\/+$/, "") ?? FORGES[kind].apiOf(host, origin) };
}

const PUBLIC_HOSTS = FORGE_KINDS.map((kind) => forgeHost({ host: withScheme(CONVENTIONS[kind].publicHost), kind }));

/** The public forges and the valid entries of `waypoint.hosts`. Of two entries for one host, the later counts. */
export function allowedHosts(configured: unknown): { hosts: ForgeHost[]; problems: string[] } {
  const entries = configured ?? [];
  if (!Array.isArray(entries)) return { hosts: [...PUBLIC_HOSTS], problems: ["The allowed hosts must be a list."] };
  const results = entries.map((entry) => v.safeParse(Entry, entry));
  const hosts = [...PUBLIC_HOSTS, ...results.flatMap((result) => (result.success ? forgeHost(result.output) : []))];
  return {
    hosts: [...new Map(hosts.map((host) => [host.host, host])).values()],
    problems: results.flatMap(({ issues }, index) =>
      issues ? `Allowed host ${index + 1} is ignored: ${issues[0].message}.` : [],
    ),
  };
}
