import { isMap, isScalar, LineCounter, parseDocument, type YAMLMap } from "yaml";
import { plainText } from "./inline";
import type { Outline } from "./outline";

export const fieldOf = (map: YAMLMap, name: string): unknown =>
  map.items.find(({ key }) => isScalar(key) && String(key.value).toLowerCase() === name)?.value;

export function textOf(map: YAMLMap, name: string): string {
  const field = fieldOf(map, name);
  return isScalar(field) ? String(field.value) : "";
}

export function parseFields(yaml: string, lineCounter = new LineCounter()): YAMLMap | null {
  const { contents } = parseDocument(yaml, { lineCounter, schema: "failsafe", uniqueKeys: false, prettyErrors: false });
  return isMap(contents) ? contents : null;
}

/** A top field's text, or nothing. Only the field's own lines are parsed. */
export function frontMatterText({ frontMatter }: Outline, name: "title" | "status"): string {
  const written = new RegExp(`^${name}:.{0,400}(?:\\n[ \\t].{0,400}){0,4}`, "im").exec(frontMatter)?.[0];
  const fields = written ? parseFields(written) : null;
  return fields ? plainText(textOf(fields, name)) : "";
}
