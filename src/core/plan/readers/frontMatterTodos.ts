import { isMap, isSeq, LineCounter } from "yaml";
import { fieldOf, parseFields, textOf } from "../frontMatter";
import { plainText } from "../inline";
import type { Outline } from "../outline";
import { readName, statusOpening } from "../statusSigns";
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
