import { mentionsIn, type PullMention, parsePullUrl, pullKey, pullUrlsIn } from "../pulls/reference";
import { splitBox } from "./boxes";
import { plainText } from "./inline";
import type { ListEntry, Passage } from "./outline";
import type { Item, Step } from "./plan";
import { PULL_LINE } from "./withoutProgress";

const LINK = /\[[^[\]]*\]\(([^()\s]+)\)/g;

const CODE_OR_COMMENT = /(?<!`)(`{1,3})(?!`).{1,2000}?(?<!`)\1(?!`)|<!--.{0,2000}?-->/gs;
const SHORT_TARGET = /^[\w./-]*[#!]\d+$/;

const itemsIn = ({ line, markdown, box }: ListEntry): Item[] =>
  box === null ? [] : [{ line, text: splitBox(plainText(markdown)).rest, checked: box === "done" }];

function pullsIn({ markdown }: ListEntry): PullMention[] {
  if (!PULL_LINE.test(markdown)) return [];
  // `[#41](…/pull/41)` names one pull request, not two.
  return mentionsIn(markdown.replace(LINK, (link, url: string) => (parsePullUrl(url) ? ` ${url} ` : link)));
}

/** In running text, a number names a pull request only as a link's target: `#123` may be an issue, or a rank. */
function pullsInPassage({ markdown }: Passage): PullMention[] {
  if (!/:\/\/|\]\(/.test(markdown)) return [];
  const text = markdown.replace(CODE_OR_COMMENT, " ");
  const targets = [...text.matchAll(LINK)]
    .map(([, target = ""]) => target)
    .filter((target) => SHORT_TARGET.test(target));
  // `docs/notes.md#2` is a place in a file.
  const numbers = targets.filter((target) => !/\.md#/i.test(target)).flatMap(mentionsIn);
  return [...pullUrlsIn(text).map((pull): PullMention => ({ kind: "url", pull })), ...numbers];
}

export const isEmptyPullLine = (entry: ListEntry): boolean =>
  PULL_LINE.test(entry.markdown) && pullsIn(entry).length === 0;

const mentionKey = (mention: PullMention): string =>
  mention.kind === "url" ? pullKey(mention.pull) : `${mention.forge} ${mention.repository} ${mention.number}`;

/** The checkboxes and the pull requests among some list entries, and the pull requests that passages link to. */
export function contentsOf(entries: readonly ListEntry[], passages: readonly Passage[]): Pick<Step, "items" | "pulls"> {
  const mentions = [...entries.flatMap(pullsIn), ...passages.flatMap(pullsInPassage)];
  const pulls = new Map(mentions.map((mention) => [mentionKey(mention), mention]));
  return { items: entries.flatMap(itemsIn), pulls: [...pulls.values()] };
}
