import stringWidth from "string-width";
import { oneLine } from "../core/base/text";
import type { Tone } from "../core/view/viewModel";
import { paint } from "./command";

/** A run of text in one style. Runs are measured and cut while plain, and painted last. */
export type Span = readonly [text: string, style?: Tone | "strong"];

const graphemes = new Intl.Segmenter();

const widthOf = (spans: Span[]): number => spans.reduce((sum, [text]) => sum + stringWidth(text), 0);

export const painted = (spans: Span[]): string =>
  spans.map(([text, style]) => (style && text ? paint(style, text) : text)).join("");

/** The longest start of a text that fits, in whole characters. */
function head(text: string, columns: number): string {
  let used = 0;
  for (const { segment, index } of graphemes.segment(text)) {
    used += stringWidth(segment);
    if (used > columns) return text.slice(0, index);
  }
  return text;
}

function cut(spans: Span[], columns: number): Span[] {
  if (widthOf(spans) <= columns) return spans;
  const kept: Span[] = [];
  for (const [text, style] of spans) {
    const start = head(text, columns - 1 - widthOf(kept));
    if (start !== text) return [...kept, [`${start}…`, style]];
    kept.push([text, style]);
  }
  return kept;
}

const words = (spans: Span[]): Span[] =>
  spans
    .map(([text, style]): Span => [oneLine(text), style])
    .filter(([text]) => text)
    .flatMap((span, position): Span[] => (position > 0 ? [[" "], span] : [span]));

/** One line: the spans of `left`, cut to make room for those of `right` at the right edge. Spaces join the spans. */
export function row(left: Span[], right: Span[], columns: number): string {
  const end = cut(words(right), Math.floor(columns / 2));
  if (end.length === 0) return painted(cut(words(left), columns));
  const start = cut(words(left), columns - widthOf(end) - 1);
  return painted([...start, [" ".repeat(columns - widthOf(start) - widthOf(end))], ...end]);
}

/** The whole of a text, broken at spaces where it can be, and keeping its own line breaks. */
export function wrap(text: string, columns: number): string[] {
  const lines: string[] = [];
  for (const paragraph of text.split("\n")) {
    let rest = oneLine(paragraph);
    while (rest) {
      const fitting = head(rest, columns) || rest;
      const space = fitting === rest ? -1 : rest.lastIndexOf(" ", fitting.length);
      const end = space > 0 ? space : fitting.length;
      lines.push(rest.slice(0, end));
      rest = rest.slice(end).trimStart();
    }
  }
  return lines;
}
