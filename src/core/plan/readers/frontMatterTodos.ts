import { isMap, isScalar, isSeq, LineCounter, parseDocument, type YAMLMap } from "yaml";
import { plainText } from "../inline";
import type { Outline } from "../outline";
import { readName, statusOpening } from "../statusSigns";
import type { FoundStep } from "./reader";

const fieldOf = (map: YAMLMap, name: string): unknown =>
  map.items.find(({ key }) => isScalar(key) && String(key.value).toLowerCase() === name)?.value;

function textOf(map: YAMLMap, name: string): string {
  const field = fieldOf(map, name);
  return isScalar(field) ? String(field.value) : "";
}

/** Cursor's `todos`: a list of `id`, `content` and `status`. */
export function frontMatterTodos({ frontMatter }: Outline): FoundStep[] {
  if (!/^todos:/im.test(frontMatter)) return [];
  const lineCounter = new LineCounter();
  const options = { lineCounter, schema: "failsafe", uniqueKeys: false, prettyErrors: false };
  const { contents } = parseDocument(frontMatter, options);
  const todos = isMap(contents) ? fieldOf(contents, "todos") : null;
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
