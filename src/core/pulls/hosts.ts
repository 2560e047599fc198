import * as v from "valibot";
import type { ForgeKind } from "./reference";

/** A forge that Waypoint may contact. */
export interface ForgeHost {
  /** As in pull request URLs: lower case, with its port if it has one. */
  host: string;
  kind: ForgeKind;
  /** The REST API's address, with no trailing slash. */
  api: string;
}

const PUBLIC_HOSTS: readonly ForgeHost[] = [
  { host: "github.com", kind: "github", api: "https://api.github.com" },
  { host: "gitlab.com", kind: "gitlab", api: "https://gitlab.com/api/v4" },
];

const HOST_PROBLEM = '"host" must be a name such as git.example.com';
const KIND_PROBLEM = '"kind" must be "github" or "gitlab"';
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
    kind: v.pipe(v.string(KIND_PROBLEM), v.trim(), v.toLowerCase(), v.picklist(["github", "gitlab"], KIND_PROBLEM)),
    api: v.optional(v.pipe(v.string(API_PROBLEM), v.trim(), v.check(isPlainAddress, API_PROBLEM))),
  },
  'it must have "host" and "kind", and nothing else but "api"',
);

/** GitHub's own service under a company's name, which is addressed and signed in to like github.com. */
export const isGitHubTenant = (host: string): boolean => host.endsWith(".ghe.com");

function forgeHost({ host: address, kind, api }: v.InferOutput<typeof Entry>): ForgeHost {
  const { host, origin } = new URL(address);
  return { host, kind, api: api?.replace(/\/+$/, "") ?? usualApi(kind, host, origin) };
}

function usualApi(kind: ForgeKind, host: string, origin: string): string {
  if (kind === "gitlab") return `${origin}/api/v4`;
  return host === "github.com" || isGitHubTenant(host) ? `https://api.${host}` : `${origin}/api/v3`;
}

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
