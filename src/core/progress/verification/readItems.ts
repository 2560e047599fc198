// A plan's verification sections as a list of commands and of items for the user.
// Whatever an exit status cannot answer is for the user, so wording that is not understood is never lost.

import { memoizeByObject } from "../../base/memoize";
import { oneLine } from "../../base/text";
import { commandLine } from "../../checks/readChecks";
import { restatesCheck, splitExitCode, wantsNoPass, withCommandAsCode } from "../../language/instructions";
import { blocksOf } from "../../plan/blocks";
import type { Plan } from "../../plan/plan";
import { commandsIn, type PlannedCommand } from "./commands";
import { groupsIn, hasAtMostWords, isShortLabel, type Passage, passagesOf } from "./passages";
import { holds, TAG, verificationSections } from "./sections";

/** `wording` is the text that names the command. */
type CommandItem = { kind: "command"; command: PlannedCommand; exitCode: number; wording: string };

/** `checked`: the plan's own box is ticked. */
export type ManualItem = { kind: "manual"; checked: boolean };

/** `groups` are the texts of the table and the labels that it stands under. */
type PlannedItem = { line: number; text: string; groups: string[] } & (CommandItem | ManualItem);

const ITEM_LIMIT = 500;
const LONGEST_MARKDOWN = 2000;
const LABEL_END = /[:：·][\s*_]*$/;
/** A number, an arrow, a quotation or another clause says more than "passes". */
const EXPECTATION = /[\p{N}→⇒>"“「]|[,;.、，；。].*\p{L}/u;

/** Whether the words around commands say no more than to run them, as `Run` and `passes` do. */
function onlySaysToRun([lead = "", ...later]: readonly string[], areChecks: boolean): boolean {
  const isPlainLead = hasAtMostWords(lead, 1) || (areChecks && LABEL_END.test(lead) && isShortLabel(lead));
  // After a program that is no check, even one word may say what it is to print.
  const isPlain = (words: string): boolean => !EXPECTATION.test(words) && hasAtMostWords(words, areChecks ? 2 : 0);
  return isPlainLead && later.every((words) => isPlain(words) || (areChecks && restatesCheck(words)));
}

function itemsOf({ line, text, markdown, checked }: Passage, groups: string[]): PlannedItem[] {
  const forUser: PlannedItem = { kind: "manual", line, text, groups, checked };
  if (markdown.length > LONGEST_MARKDOWN) return [forUser];
  const { exitCode, rest } = splitExitCode(withCommandAsCode(oneLine(markdown)));
  const parts = rest.split(/`+([^`]+)`+/);
  const words = parts.filter((_, index) => index % 2 === 0);
  const scripts = parts.filter((_, index) => index % 2 === 1).map(commandsIn);
  const commands = scripts.flatMap((script) => script.commands);
  // Among several commands, nothing tells whose the exit code is.
  if (commands.length === 0 || (exitCode === 0 ? wantsNoPass(words.join(" ")) : commands.length > 1)) return [forUser];
  const areChecks = commands.every(({ isCheck }) => isCheck);
  const isAnswered = scripts.every(({ isWhole }) => isWhole) && onlySaysToRun(words, areChecks);
  const items = commands
    // In a sentence, a tool's bare name is mostly only mentioned.
    .filter((command) => isAnswered || (command.isCheck && (command.words.length > 1 || words[0] === "")))
    .map((command): PlannedItem => {
      const script = `${command.folder && `cd ${command.folder} && `}${commandLine(command.words)}`;
      return { kind: "command", line, text: script, groups, command, exitCode, wording: text };
    });
  return isAnswered ? items : [...items, forUser];
}

/** What tells an item from the others, wherever it stands and whether or not its box is ticked. */
export const itemKey = ({
  kind,
  text,
  exitCode,
}: Pick<PlannedItem, "kind" | "text"> & { exitCode?: number }): string =>
  kind === "manual" ? `${kind} ${text.toLowerCase()}` : `${kind} ${exitCode} ${text}`;

/** In the plan's order, each once. One last item stands for all that are past the limit. */
export const readItems = memoizeByObject((plan: Plan): PlannedItem[] => {
  const sections = verificationSections(plan).sort((a, b) => a.line - b.line);
  if (sections.length === 0) return [];
  // To Markdown, a list right after a tag is HTML.
  const lines = plan.lines.map((line) => (TAG.test(line.trim()) ? "" : line));
  const blocks = blocksOf(lines);
  const stepLines = new Set(plan.steps.map(({ line }) => line));
  const items = new Map<string, PlannedItem>();
  let readUntil = 0;
  for (const section of sections) {
    if (section.line <= readUntil) continue;
    readUntil = section.endLine;
    const inside = blocks.filter(({ line }) => line > section.line && holds(section, line) && !stepLines.has(line));
    const groups = groupsIn(inside);
    for (const passage of passagesOf(inside, lines)) {
      if (items.size >= ITEM_LIMIT)
        return [
          ...items.values(),
          { kind: "manual", line: passage.line, text: "The rest, in the plan", groups: [], checked: false },
        ];
      const around = groups.filter((group) => holds(group, passage.line)).map(({ text }) => text);
      for (const item of itemsOf(passage, around)) if (!items.has(itemKey(item))) items.set(itemKey(item), item);
    }
  }
  return [...items.values()];
});
