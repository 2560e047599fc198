import { isMap, isSeq, LineCounter } from "yaml";
import { codeFencesIn } from "../../base/codeFences";
import { groupsOf } from "../../base/groups";
import { fieldOf, parseFields, textOf } from "../frontMatter";
import { plainText } from "../inline";
import type { Outline } from "../outline";
import { kindWithin } from "../sections";
import { readName, statusOpening } from "../statusSigns";
import { stepRows } from "../tables";
import type { FoundStep } from "./reader";

/** Cursor's `todos`: a list of `id`, `content` and `status`. */
export function frontMatterTodos({ frontMatter }: Outline): FoundStep[] {
  if (!/^todos:/im.test(frontMatter)) return [];
  const lineCounter = new LineCounter();
  const fields = parseFields(frontMatter, lineCounter);
  const todos = fields && fieldOf(fields, "todos");
  return (isSeq(todos) ? todos.items : []).filter(isMap).map((todo) => {
    const [start = 0, end = 0] = todo.range ?? [];
    const { label, title } = readName(plainText(textOf(todo, "content") || textOf(todo, "id")));
    const endLine = lineCounter.linePos(start + frontMatter.slice(start, end).trimEnd().length).line;
    return {
      line: lineCounter.linePos(start).line,
      endLine,
      label,
      title,
      status: statusOpening(textOf(todo, "status")),
    };
  });
}

/** The first table of several steps and their statuses. */
export function tableRows({ prose }: Outline): FoundStep[] {
  const rows = stepRows(prose).filter(
    ({ section, label, title }) => kindWithin(section) !== "checks" && (label || title),
  );
  const [steps = []] = groupsOf(rows, ({ table }) => table).filter((group) => group.length > 1);
  return steps.map(({ line, label, title, status }) => ({ line, endLine: line, label, title, status }));
}

const OPENING = /^ {0,3}<task[\s>]/i;
const CLOSING = /<\/task>/i;
/** A checkpoint may have no name, and says instead what the user is to look at, decide or do. */
const NAMES = [
  /<(?:name|title)>\s*([^\n]{1,400}?)(?:<\/(?:name|title)>|$)/im,
  /^[^\n>]{0,400}\s(?:name|title)="([^"\n]{1,400})"/i,
  /<(?:what-built|decision|action)>\s*([^\n]{1,400}?)(?:<\/|$)/im,
];

function withoutCode(lines: readonly string[]): string[] {
  const text = [...lines];
  for (const { start, end } of codeFencesIn(lines)) text.fill("", start, end ?? undefined);
  return text;
}

/** GSD's `<task>` blocks. Each runs to its closing tag, or else to the next. */
export function taskBlocks(outline: Outline): FoundStep[] {
  if (!outline.lines.some((line) => OPENING.test(line))) return [];
  const lines = withoutCode(outline.lines);
  const starts = lines.flatMap((line, index) => (OPENING.test(line) ? index : []));
  return starts.flatMap((start, index) => {
    const ahead = lines.slice(start, starts[index + 1]);
    const length = ahead.findIndex((line) => CLOSING.test(line)) + 1 || ahead.length;
    const block = ahead.slice(0, length).join("\n");
    const name = NAMES.map((pattern) => pattern.exec(block)?.[1]).find(Boolean);
    return name ? { line: start + 1, endLine: start + length, ...readName(plainText(name), name) } : [];
  });
}
