import { CONVENTIONS, FORGE_KINDS, forgeWhere } from "./conventions";
import type { ForgeKind } from "./conventions/conventions";

export interface PullRef {
  forge: ForgeKind;
  /** With its port, if it has one. */
  host: string;
  /** `owner/name`, or a GitLab project's full path. */
  repository: string;
  number: number;
  /** The canonical address. */
  url: string;
}

/** A pull request as a text names it: in full, or by a number that needs a repository to mean anything. */
export type PullMention =
  { kind: "url"; pull: PullRef } | { kind: "number"; forge: ForgeKind; repository: string | null; number: number };

const URLS = /https?:\/\/[^\s<>()[\]"'`*|\x80-\uffff]+/gi;
const NUMBERS = /(?<![\w./&-])([\w.-]+(?:\/[\w.-]+)+)?([#!])([1-9]\d{0,8})(?!\w)/g;

export function pullRef(forge: ForgeKind, origin: string, repository: string, number: number): PullRef {
  const path = CONVENTIONS[forge].pullSegment;
  return { forge, host: new URL(origin).host, repository, number, url: `${origin}/${repository}/${path}/${number}` };
}

export function parsePullUrl(text: string): PullRef | null {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (url === null || !/^https?:$/.test(url.protocol)) return null;
  for (const forge of FORGE_KINDS) {
    const [, repository, number] = CONVENTIONS[forge].pullPath.exec(url.pathname) ?? [];
    if (repository) return pullRef(forge, url.origin, repository, Number(number));
  }
  return null;
}

/** Forges ignore letter case in a repository's name, so two spellings are one pull request. */
export const pullKey = (pull: PullRef): string => `${pull.host}/${pull.repository}/${pull.number}`.toLowerCase();

export const pullLabel = (pull: { forge: ForgeKind; number: number }): string =>
  `${CONVENTIONS[pull.forge].numberPrefix}${pull.number}`;

export function pullUrlsIn(text: string): PullRef[] {
  return (text.match(URLS) ?? []).flatMap((url) => parsePullUrl(url.replace(/(?<=\d)[,;:!_~]+$/, "")) ?? []);
}

/** Every URL, `#13` and `group/project!13` in a text that is known to name pull requests. */
export function mentionsIn(text: string): PullMention[] {
  const numbers = [...text.replace(URLS, " ").matchAll(NUMBERS)].flatMap(
    ([, repository = null, prefix, number]): PullMention[] => {
      const forge = forgeWhere(({ numberPrefix }) => numberPrefix === prefix);
      return forge ? [{ kind: "number", forge, repository, number: Number(number) }] : [];
    },
  );
  return [...pullUrlsIn(text).map((pull): PullMention => ({ kind: "url", pull })), ...numbers];
}

/** Whether a mention fits a pull request. A bare number fits that of any repository. */
export function means(mention: PullMention, pull: PullRef): boolean {
  if (mention.kind === "url") return pullKey(mention.pull) === pullKey(pull);
  const { forge, number, repository } = mention;
  const isThere = repository === null || repository.toLowerCase() === pull.repository.toLowerCase();
  return pull.forge === forge && pull.number === number && isThere;
}

/** The pull request that a mention means, among those that the plan or session is known to have. */
export const knownPull = (mention: PullMention, known: readonly PullRef[]): PullRef | undefined =>
  mention.kind === "url" ? mention.pull : known.find((pull) => means(mention, pull));

/** Keeps the first entry for each pull request. */
export function uniquePulls<Entry extends { pull: PullRef }>(entries: readonly Entry[]): Entry[] {
  const first = new Map<string, Entry>();
  for (const entry of entries) if (!first.has(pullKey(entry.pull))) first.set(pullKey(entry.pull), entry);
  return [...first.values()];
}
