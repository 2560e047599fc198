import { type ForgeKind, type PullMention, type PullRef, pullRef } from "./reference";

export interface Remote {
  name: string;
  url: string;
}

/** A repository's place on the web. */
interface Site {
  origin: string;
  repository: string;
}

const SCP_ADDRESS = /^(?:[^@/]+@)?([\w.-]{2,}):(?!\/\/)\/?(.+)$/;
const REPOSITORY: Record<ForgeKind, RegExp> = { github: /^[\w.-]+\/[\w.-]+$/, gitlab: /^[\w.-]+(?:\/[\w.-]+)+$/ };
const FOREIGN_ORIGIN: Record<ForgeKind, string> = { github: "https://gitlab.com", gitlab: "https://github.com" };

function siteOf(remote: Remote): Site | null {
  const address = remote.url.trim().replace(SCP_ADDRESS, "ssh://$1/$2");
  const url = URL.canParse(address) ? new URL(address) : null;
  if (url === null || url.hostname === "") return null;
  // An SSH port is not the web's, and the public forges keep a second name for SSH over port 443.
  const webHost = url.hostname.toLowerCase().replace(/^(?:alt)?ssh\.(?=git(?:hub|lab)\.com$)/, "");
  const origin = /^https?:$/.test(url.protocol) ? url.origin : `https://${webHost}`;
  return URL.canParse(origin) ? { origin, repository: url.pathname.replace(/^\/|(?:\.git)?\/?$/g, "") } : null;
}

/** Picks the remote as `gh` and `glab` do, so in a fork `#41` is upstream's. */
export function resolveMention(mention: PullMention, remotes: readonly Remote[]): PullRef | null {
  if (mention.kind === "url") return mention.pull;
  const { forge, number } = mention;
  const rank = ({ name }: Remote): number => ["origin", forge, "upstream"].indexOf(name.toLowerCase());
  const site = remotes
    .toSorted((a, b) => rank(b) - rank(a))
    .flatMap((remote) => siteOf(remote) ?? [])
    .find(({ origin, repository }) => origin !== FOREIGN_ORIGIN[forge] && REPOSITORY[forge].test(repository));
  if (site === undefined) return null;
  const repository = mention.repository ?? site.repository;
  return REPOSITORY[forge].test(repository) ? pullRef(forge, site.origin, repository, number) : null;
}
