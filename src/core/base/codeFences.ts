const FENCE = /^( *)([-*+] |\d{1,3}[.)] )?(`{3,}|~{3,})([^`]*)$/;

/** A fenced block of code, by 0-based indexes into its lines. */
export interface CodeFence {
  start: number;
  /** Null when it is never closed. */
  end: number | null;
  /** The fences of the code that it quotes. */
  inner: number[];
}

function scan(lines: readonly string[], nests: boolean): CodeFence[] {
  const fences: CodeFence[] = [];
  let open: { fence: CodeFence; indent: number; signs: string; depth: number } | undefined;
  for (const [index, line] of lines.entries()) {
    const [, spaces = "", bullet = "", signs, info = ""] = FENCE.exec(line) ?? [];
    if (signs === undefined) continue;
    if (open === undefined) {
      open = { fence: { start: index, end: null, inner: [] }, indent: spaces.length + bullet.length, signs, depth: 1 };
      fences.push(open.fence);
    } else if (bullet === "" && signs.startsWith(open.signs) && spaces.length <= open.indent + 3) {
      if (info.trim() === "") open.depth--;
      else if (nests) open.depth++;
      if (open.depth === 0) {
        open.fence.end = index;
        open = undefined;
      } else if (nests) open.fence.inner.push(index);
    }
  }
  return fences;
}

/**
 * Agents quote Markdown that holds code without lengthening the outer fence. So a fence with a language inside another
 * is nested, as its author meant, unless the fences then fail to pair up.
 */
export function codeFencesIn(lines: readonly string[]): CodeFence[] {
  const nested = scan(lines, true);
  return nested.at(-1)?.end === null ? scan(lines, false) : nested;
}
