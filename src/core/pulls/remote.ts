import { CONVENTIONS, FORGE_KINDS, publicForgeAt } from "./conventions";
import type { ForgeKind } from "./conventions/conventions";
import { type PullMention, type PullRef, pullRef } from "./reference";

export interface Remote {
  name: string;
  url: string;
  /** Each command line's default in git's config: `base` for this remote's repository, or the name of another. */
  defaults?: Partial<Record<ForgeKind, string>>;
  defaultBranch?: string;
  /** The local branches that are pushed to it. */
  branches?: string[];
}

/** What a command's `-R` flag and variables say. */
export interface RepositoryHint {
  repository: string | null;
  host: string | null;
}

/** A branch that a session works on, whose pull request may have been opened in a browser. */
export interface Branch {
  /** The address of the repository that the branch's pull requests go to. */
  origin: string;
  repository: string;
  name: string;
  /** The repository that it is pushed to, which in a fork is another. */
  headRepository: string;
}

/** A repository's place on the web. */
interface Site {
  origin: string;
  repository: string;
}

const SCP_ADDRESS = /^(?:[^@/]+@)?([\w.-]{2,}):(?!\/\/)\/?(.+)$/;

const publicOrigin = (forge: ForgeKind): string => `https://${CONVENTIONS[forge].publicHost}`;

const fitsName = (forge: ForgeKind, { repository }: Site): boolean =>
  CONVENTIONS[forge].repositoryName.test(repository);

const isOnAnotherForge = (forge: ForgeKind, { origin }: Site): boolean =>
  FORGE_KINDS.some((other) => other !== forge && origin === publicOrigin(other));

function siteOf(gitUrl: string): Site | null {
  const address = gitUrl.trim().replace(SCP_ADDRESS, "ssh://$1/$2");
  const url = URL.canParse(address) ? new URL(address) : null;
  if (url === null || url.hostname === "") return null;
  const forge = publicForgeAt(url.hostname);
  // An SSH port is not the web's.
  const sshOrigin = forge ? publicOrigin(forge) : `https://${url.hostname.toLowerCase()}`;
  const origin = /^https?:$/.test(url.protocol) ? url.origin : sshOrigin;
  return URL.canParse(origin) ? { origin, repository: url.pathname.replace(/^\/|(?:\.git)?\/?$/g, "") } : null;
}

const hostOf = (site: Site): string => new URL(site.origin).host;
const ownerOf = (repository: string): string => repository.replace(/\/.*/, "").toLowerCase();

/** The remotes that could be on the forge, in the order that `gh` and `glab` try them. */
function candidates(forge: ForgeKind, remotes: readonly Remote[]): (Remote & Site)[] {
  const rank = ({ name, defaults }: Remote): number =>
    defaults?.[forge] ? 3 : ["origin", forge, "upstream"].indexOf(name.toLowerCase());
  return remotes
    .toSorted((a, b) => rank(b) - rank(a))
    .flatMap((remote) => {
      const site = siteOf(remote.url);
      return site && !isOnAnotherForge(forge, site) && fitsName(forge, site) ? { ...remote, ...site } : [];
    });
}

/** The repository that pull requests go to. In a fork it is upstream's. */
function baseSite(forge: ForgeKind, [first]: readonly (Remote & Site)[]): Site | null {
  if (first === undefined) return null;
  const chosen = first.defaults?.[forge]?.replace(/^(?:base|head)(?::|$)/, "");
  return { origin: first.origin, repository: chosen ? splitHost(forge, chosen).repository : first.repository };
}

/** Reads `[HOST/]OWNER/NAME`. */
function splitHost(forge: ForgeKind, name: string): { host: string | null; repository: string } {
  const [first = "", ...rest] = name.split("/");
  const hosted = rest.length >= 2 && CONVENTIONS[forge].isHostSegment(first);
  return hosted ? { host: first, repository: rest.join("/") } : { host: null, repository: name };
}

function hintedSite(forge: ForgeKind, hint: RepositoryHint, remotes: () => readonly Remote[]): Site | null {
  const named = hint.repository === null ? null : splitHost(forge, hint.repository);
  if (hint.repository !== null && /:\/\/|@/.test(hint.repository)) return siteOf(hint.repository);
  const host = named?.host ?? hint.host;
  const root = host === null ? null : siteOf(host.includes("://") ? host : `https://${host}`);
  if (host !== null && root === null) return null;
  const onHost = candidates(forge, remotes()).filter((site) => root === null || hostOf(site) === hostOf(root));
  if (named === null) return baseSite(forge, onHost);
  // The client's default host is not known here. A remote of the same owner tells it better than the public one.
  const sibling = onHost.find((site) => root !== null || ownerOf(site.repository) === ownerOf(named.repository));
  return {
    origin: (sibling ?? root)?.origin ?? publicOrigin(forge),
    repository: root?.repository ? `${root.repository}/${named.repository}` : named.repository,
  };
}

const pullAt = (forge: ForgeKind, site: Site | null, number: number): PullRef | null =>
  site && fitsName(forge, site) ? pullRef(forge, site.origin, site.repository, number) : null;

/** The pull request that a command means by a number. `remotes` is called only if the hint does not settle it. */
export const resolveNumber = (
  forge: ForgeKind,
  number: number,
  hint: RepositoryHint,
  remotes: () => readonly Remote[],
): PullRef | null => pullAt(forge, hintedSite(forge, hint, remotes), number);

export function resolveMention(mention: PullMention, remotes: readonly Remote[]): PullRef | null {
  if (mention.kind === "url") return mention.pull;
  const { forge, number, repository } = mention;
  const site = baseSite(forge, candidates(forge, remotes));
  return pullAt(forge, site && { ...site, repository: repository ?? site.repository }, number);
}

/** Null for a default branch, and for one with no forge. */
export function resolveBranch(name: string, remotes: readonly Remote[]): Branch | null {
  if (remotes.some(({ defaultBranch }) => defaultBranch === name)) return null;
  const pushedTo =
    remotes.find(({ branches }) => branches?.includes(name)) ??
    remotes.find((one) => one.name === "origin") ??
    remotes[0];
  const head = pushedTo && siteOf(pushedTo.url);
  if (!head) return null;
  const sameHost = remotes.filter(({ url }) => siteOf(url)?.origin === head.origin);
  // A private host does not say which forge it runs, so the first whose names fit has to do.
  const forge =
    FORGE_KINDS.findLast(
      (one) => head.origin === publicOrigin(one) || sameHost.some(({ defaults }) => defaults?.[one]),
    ) ?? FORGE_KINDS.find((one) => fitsName(one, head));
  const base = forge ? baseSite(forge, candidates(forge, sameHost)) : null;
  return base && { ...base, name, headRepository: head.repository };
}
