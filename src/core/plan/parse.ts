import { memoizeRecent } from "../base/memoize";
import { mentionsIn, type PullMention, parsePullUrl, pullKey, pullUrlsIn } from "../pulls/reference";
import { findSteps } from "./findSteps";
import { frontMatterText } from "./frontMatter";
import { plainText } from "./inline";
import { refusalOf } from "./limits";
import { type Heading, type ListEntry, type Outline, outlineOf, type Passage } from "./outline";
import type { Item, Plan, Step } from "./plan";
import type { FoundStep } from "./readers/reader";
import { kindOf } from "./sections";
import { areKiroTasks, splitBox } from "./statuses";
import { statusReader } from "./stepStatus";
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

const isEmptyPullLine = (entry: ListEntry): boolean => PULL_LINE.test(entry.markdown) && pullsIn(entry).length === 0;

const mentionKey = (mention: PullMention): string =>
  mention.kind === "url" ? pullKey(mention.pull) : `${mention.forge} ${mention.repository} ${mention.number}`;

/** The checkboxes and the pull requests among some list entries, and the pull requests that passages link to. */
function contentsOf(entries: readonly ListEntry[], passages: readonly Passage[]): Pick<Step, "items" | "pulls"> {
  const mentions = [...entries.flatMap(pullsIn), ...passages.flatMap(pullsInPassage)];
  const pulls = new Map(mentions.map((mention) => [mentionKey(mention), mention]));
  return { items: entries.flatMap(itemsIn), pulls: [...pulls.values()] };
}

type Body = Pick<Outline, "entries" | "passages">;

/** The first top heading that is no step, else the front matter's title, else an opening heading that is not the name of a section. */
function titleOf(outline: Outline, steps: readonly FoundStep[]): Pick<Plan, "title" | "titleLine"> {
  const stepLines = new Set(steps.map(({ line }) => line));
  const given = frontMatterText(outline, "title");
  const isTitle = (heading: Heading, index: number): boolean =>
    !stepLines.has(heading.line) && (heading.depth === 1 || (index === 0 && given === "" && kindOf(heading) === null));
  const heading = outline.headings.find(isTitle);
  return { title: heading?.text ?? given, titleLine: heading?.line ?? null };
}

/** Reads any text as a plan, and never throws. */
export function parsePlan(text: string): Plan {
  const clean = text.replace(/^\ufeff+/, "").replace(/\r\n?/g, "\n");
  const refusal = refusalOf(clean);
  const outline = outlineOf(refusal === null ? clean : "");
  const { source, found } = findSteps(outline);

  const outside: Body = { entries: [], passages: [] };
  const bodies = found.map((step): Body & { step: FoundStep } => ({ step, entries: [], passages: [] }));
  // Where steps nest, a line belongs to the innermost, which comes last.
  const lines = clean.split("\n");
  const owners = new Array<Body>(lines.length + 1).fill(outside);
  for (const body of bodies) owners.fill(body, body.step.line, body.step.endLine + 1);
  for (const entry of outline.entries) owners[entry.line]?.entries.push(entry);
  for (const passage of outline.passages) owners[passage.line]?.passages.push(passage);

  const statusOf = statusReader(outline, found);
  const steps = bodies.map(({ step, entries, passages }): Step => {
    const under = entries.filter(({ line }) => line !== step.line);
    const contents = contentsOf(under, passages);
    const status = statusOf(step, under);
    return { ...step, ...contents, status: status ?? "pending", declared: status !== null };
  });
  const { headings, fences } = outline;
  return {
    ...titleOf(outline, found),
    steps,
    source,
    isKiro: source === "checkboxes" && areKiroTasks(outline.entries),
    // A link outside the steps is background, such as earlier work.
    outside: contentsOf(outside.entries, []),
    emptyPullLines: outline.entries.filter(isEmptyPullLine).map(({ line }) => line),
    refusal,
    lines,
    headings,
    fences,
  };
}

const PLANS_IN_MEMORY = 64;

/** One text is read to tell whether it is followed, which plan it is, and how far that has come. */
export const parsePlanOnce = memoizeRecent(parsePlan, PLANS_IN_MEMORY);
