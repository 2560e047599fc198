import { mentionsIn, type PullMention, parsePullUrl, pullKey } from "../pulls/reference";
import { plainText } from "./inline";
import { splitMarker } from "./marker";
import type { ListEntry } from "./outline";
import type { Item, Step } from "./plan";

const PULL_LINE = /^(?:\[.\] +)?[*_]*(?:PR|MR|pull request|merge request)s?[*_]* ?:/i;
const LINK = /\[[^[\]]*\]\(([^()\s]+)\)/g;

function itemsIn({ line, markdown }: ListEntry): Item[] {
  if (!/^\\?\[/.test(markdown)) return [];
  const { status, rest } = splitMarker(plainText(markdown));
  return status === null ? [] : [{ line, text: rest, checked: status === "done" }];
}

function pullsIn({ markdown }: ListEntry): PullMention[] {
  if (!PULL_LINE.test(markdown)) return [];
  // `[#41](…/pull/41)` names one pull request, not two.
  return mentionsIn(markdown.replace(LINK, (link, url: string) => (parsePullUrl(url) ? ` ${url} ` : link)));
}

export const isEmptyPullLine = (entry: ListEntry): boolean =>
  PULL_LINE.test(entry.markdown) && pullsIn(entry).length === 0;

const mentionKey = (mention: PullMention): string =>
  mention.kind === "url" ? pullKey(mention.pull) : `${mention.forge} ${mention.repository} ${mention.number}`;

/** The checkboxes and the pull requests among some list entries. */
export function contentsOf(entries: readonly ListEntry[]): Pick<Step, "items" | "pulls"> {
  const pulls = new Map(entries.flatMap(pullsIn).map((mention) => [mentionKey(mention), mention]));
  return { items: entries.flatMap(itemsIn), pulls: [...pulls.values()] };
}
