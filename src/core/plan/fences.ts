const FENCE = /^( *)(`{3,}|~{3,})([^`]*)$/;

/**
 * Agents quote Markdown that holds code without lengthening the outer fence. Such inner fences, known by their
 * language, are turned into text, so that the example ends where its author meant. If they do not pair up, none is.
 */
export function withoutInnerFences(lines: readonly string[]): readonly string[] {
  let outer = { indent: 0, signs: "" };
  let depth = 0;
  const mended = lines.map((line) => {
    const [, spaces = "", signs, info = ""] = FENCE.exec(line) ?? [];
    if (signs === undefined) return line;
    if (depth === 0) {
      outer = { indent: spaces.length, signs };
      depth = 1;
      return line;
    }
    if (!signs.startsWith(outer.signs) || spaces.length > outer.indent + 3) return line;
    depth += info.trim() === "" ? -1 : 1;
    return depth === 0 ? line : `${spaces}fence`;
  });
  return depth === 0 ? mended : lines;
}
