// A plan's verification sections as a list of commands and manual items.

import { memoizeByObject } from "../../base/memoize";
import { wordsOf } from "../../base/text";
import { commandLine } from "../../checks/readChecks";
import {
  expectsOutput,
  forbids,
  isDoneByHand,
  leadsToCommand,
  namesGroup,
  namesManualGroup,
  withCommandAsCode,
} from "../../language/instructions";
import { plainText } from "../../plan/inline";
import { enclosing, type Fence, type Heading, type ListEntry, type Outline, outlineOf } from "../../plan/outline";
import type { Plan } from "../../plan/plan";
import { isTitle, kindOf } from "../../plan/sections";
import { splitMarker } from "../../plan/statuses";
import { commandsIn, commandsInBlock, type PlannedCommand } from "./commands";

// Where a plan says how to tell that it worked.

/** From the line of its heading or tag to its last line. */
type Section = Pick<Heading, "line" | "endLine">;

/** GSD's plans have tags in place of headings. */
const TAG = /^<(\/?)verification>$/i;
/** `Schema validation` is something to build. */
const FEATURE = /(?<!\b(?:and|manual|automated|final|\d+)) validation$/i;
const CRITERIA = /criteria|definition of done/i;

const holds = ({ line, endLine }: Section, at: number): boolean => line <= at && at <= endLine;

function taggedSections({ lines, fences }: Plan): Section[] {
  const sections: Section[] = [];
  let opened: number | null = null;
  for (const [index, text] of lines.entries()) {
    const tag = TAG.exec(text.trim());
    if (tag === null || fences.some((fence) => holds(fence, index + 1))) continue;
    if (tag[1] && opened !== null) sections.push({ line: opened, endLine: index + 1 });
    opened = tag[1] ? null : index + 1;
  }
  return sections;
}

/** A last step that verifies, and criteria, which mostly repeat the goals, count only if there is nothing better. */
function verificationSections(plan: Plan): Section[] {
  const verifies = ({ text }: Heading): boolean => /verif/i.test(text);
  const isOwn = (heading: Heading): boolean => {
    if (isTitle(heading) || kindOf(heading) !== "checks" || FEATURE.test(heading.text.replace(/ [&/] /, " and ")))
      return false;
    const step = plan.steps.findLast((one) => holds(one, heading.line));
    // Under a step, `Tests` are those to write.
    return step === undefined || (step.line !== heading.line && verifies(heading));
  };
  const headings = plan.headings.filter(isOwn);
  const lastStep = plan.headings.filter(
    (heading) => heading.line === plan.steps.at(-1)?.line && kindOf(heading) === "checks" && verifies(heading),
  );
  const sections = [...taggedSections(plan), ...headings.filter(({ text }) => !CRITERIA.test(text))];
  return [sections, lastStep].find(({ length }) => length > 0) ?? headings;
}

type PlannedItem = { line: number; text: string } & (
  | { kind: "command"; command: PlannedCommand }
  /** `checked`: the plan's own box is ticked. */
  | { kind: "manual"; checked: boolean }
);

type Text = Pick<ListEntry, "line" | "markdown">;

const ITEM_LIMIT = 100;
const LONGEST_MARKDOWN = 2000;
const WORDS_OF_A_LEAD = 3;
const SHELL_FENCE = /[`~] *(?:(?:ba|z)?sh|shell|console|powershell|pwsh|text)?$/i;
const commandItem = (line: number, { words, folder, isCheck }: PlannedCommand): PlannedItem => ({
  kind: "command",
  line,
  text: `${folder && `cd ${folder} && `}${commandLine(words)}`,
  command: { words, folder, isCheck },
});

function manualItems({ line, markdown }: Text): PlannedItem[] {
  const { status, rest } = splitMarker(plainText(markdown));
  const text = rest.replace(/:$/, "");
  return text === "" ? [] : [{ kind: "manual", line, text, checked: status === "done" }];
}

/** In running text, a program that is no check, or a tool's bare name, is mostly only mentioned. */
function commandItems({ line, markdown }: Text, isManual: boolean): PlannedItem[] {
  const text = markdown.slice(0, LONGEST_MARKDOWN).replace(/\s+/g, " ");
  const parts = withCommandAsCode(text).split(/`+/);
  if (forbids(parts[0] ?? "")) return [];
  const leads = leadsToCommand(parts[0] ?? "");
  const isJudgedByHand = isManual || expectsOutput(parts[2] ?? "");
  return parts.flatMap((code, index) => {
    if (index % 2 === 0 || index === parts.length - 1) return [];
    const isPoint = leads && index === 1;
    return commandsIn(code)
      .filter(({ isCheck, words }) => (isCheck ? isPoint || words.length > 1 : isPoint && !isJudgedByHand))
      .map((command) => commandItem(line, command));
  });
}

const fenceItems = ({ line, lastCodeLine }: Fence, lines: readonly string[]): PlannedItem[] =>
  SHELL_FENCE.test(lines[line - 1]?.trimEnd().slice(-20) ?? "")
    ? commandsInBlock(lines.slice(line, lastCodeLine)).map((command) => commandItem(line + 1 + command.offset, command))
    : [];

const withoutCode = ({ markdown }: Text): string => markdown.replace(/`[^`]*`/g, "");

const asksForHands = (text: Text): boolean => isDoneByHand(withoutCode(text));

/** A nested list is its entry's details, unless the entry only names a group, such as `Manual:`. */
function listItems(entries: readonly ListEntry[], fenced: readonly PlannedItem[], isManual: boolean): PlannedItem[] {
  let readUntil = 0;
  return entries.flatMap((entry) => {
    if (entry.line <= readUntil) return [];
    readUntil = entry.endLine;
    const nested = entries.filter((one) => one.line > entry.line && holds(entry, one.line));
    const text = plainText(entry.markdown);
    const isByHand = isManual || namesManualGroup(text);
    const own = commandItems(entry, isByHand || asksForHands(entry));
    if (nested.length > 0 && own.length === 0 && namesGroup(text)) return listItems(nested, fenced, isByHand);
    const commands = [...own, ...nested.flatMap((one) => commandItems(one, isByHand))];
    const hasCommand = commands.length > 0 || fenced.some(({ line }) => holds(entry, line));
    const hasMore = asksForHands(entry) || (isByHand && wordsOf(withoutCode(entry)).length > WORDS_OF_A_LEAD);
    return [...commands, ...(!hasCommand || hasMore ? manualItems(entry) : [])];
  });
}

function itemsOf(section: Section, outline: Outline, { lines, steps }: Plan): PlannedItem[] {
  const isInside = ({ line }: { line: number }): boolean => line > section.line && holds(section, line);
  const prose = outline.prose.filter(isInside);
  const entries = outline.entries.filter((entry) => isInside(entry) && !steps.some(({ line }) => line === entry.line));
  const isManual = ({ line, section: heading }: Pick<ListEntry, "line" | "section">): boolean => {
    const lead = prose.findLast((one) => one.line < line && one.section === heading)?.markdown ?? "";
    return [lead, ...enclosing(heading).flatMap((one) => (holds(section, one.line) ? one.text : []))].some((text) =>
      namesManualGroup(text),
    );
  };
  const fenced = outline.fences.filter(isInside).flatMap((fence) => fenceItems(fence, lines));
  const listed = entries
    .filter(({ nested }) => !nested)
    .slice(0, ITEM_LIMIT)
    .flatMap((top) =>
      listItems(
        entries.filter(({ line }) => holds(top, line)),
        fenced,
        isManual(top),
      ),
    );
  const items = [...fenced, ...listed, ...prose.flatMap((one) => commandItems(one, asksForHands(one)))];
  // A section of nothing but prose is one thing to do.
  return items.length > 0 ? items : outline.passages.filter(isInside).slice(0, 1).flatMap(manualItems);
}

/** What tells an item from the others, wherever it stands and whether or not its box is ticked. */
export const itemKey = ({ kind, text }: Pick<PlannedItem, "kind" | "text">): string =>
  `${kind} ${kind === "manual" ? text.toLowerCase() : text}`;

/** In the plan's order, each once. */
export const readItems = memoizeByObject((plan: Plan): PlannedItem[] => {
  const sections = verificationSections(plan).sort((a, b) => a.line - b.line);
  if (sections.length === 0) return [];
  // To Markdown, a list right after a tag is HTML.
  const outline = outlineOf(plan.lines.map((line) => (TAG.test(line.trim()) ? "" : line)).join("\n"));
  const items = sections
    .filter((section, index) => !sections.slice(0, index).some((outer) => holds(outer, section.line)))
    .slice(0, ITEM_LIMIT)
    .flatMap((section) => itemsOf(section, outline, plan))
    .sort((a, b) => a.line - b.line);
  const first = new Map(items.toReversed().map((item) => [itemKey(item), item]));
  return items.filter((item) => first.get(itemKey(item)) === item).slice(0, ITEM_LIMIT);
});
