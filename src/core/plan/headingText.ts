// Writes step headings, keeping as much of the author's Markdown as will still read the same.

import { type LineEdit, replaceLine } from "./edits";
import { parsePlan } from "./parse";
import type { Plan, Step } from "./plan";
import { STATUSES } from "./statuses";

/** Indentation, the signs of a list that holds the heading, and its hashes if it is not an underlined one. */
const LEAD = /^([ \t]*(?:(?:[-*+]|\d+[.)])[ \t]+)*(?=#)|[ \t]*)(#{1,6}(?:[ \t]+|$))?/;
const UNDERLINE = /^\s*(?:=+|-+)\s*$/;
export const BRACKETS = /\\?\[[^[\]]*\]/;

/** A heading's line, split where its text starts. */
function split({ lines }: Plan, line: number): { indent: string; hashes: string; text: string } {
  const written = lines[line - 1] ?? "";
  const [lead = "", indent = "", hashes = ""] = LEAD.exec(written) ?? [];
  return { indent, hashes, text: written.slice(lead.length) };
}

/** Changes the text on a heading's first line. */
export function retext(plan: Plan, line: number, change: (text: string) => string): LineEdit {
  const { indent, hashes, text } = split(plan, line);
  return replaceLine(line, indent + hashes + change(text));
}

/** Writes a heading anew at a depth. An underlined one becomes one line with hashes. */
export function redraw(plan: Plan, line: number, depth: number, change: (text: string) => string): LineEdit {
  const { indent, hashes, text } = split(plan, line);
  const more = hashes === "" ? plan.lines.slice(line).findIndex((next) => UNDERLINE.test(next)) : -1;
  const whole = [text, ...plan.lines.slice(line, line + Math.max(more, 0))].map((part) => part.trim()).join(" ");
  return { line, remove: more + 2, insert: [`${indent}${"#".repeat(depth)} ${change(whole)}`] };
}

export const escaped = (text: string): string => text.replace(/[\\`*_<&[\]]|#$/g, "\\$&");

type Name = Pick<Step, "status" | "label" | "title">;

/** `[x] WP2: Title`. Of the ways to write the title, it takes the first that reads back as that title. */
export function stepText({ status, label, title }: Name, written: string = title): string {
  const withTitle = (text: string): string => {
    const separator = label === "" || text === "" ? "" : /^\d+$/.test(label) ? ". " : ": ";
    return `${STATUSES[status].marker} ${label}${separator}${text}`;
  };
  const readsBack = (text: string): boolean => parsePlan(`## ${text}`).steps[0]?.title === title;
  return [written, title].map(withTitle).find(readsBack) ?? withTitle(escaped(title));
}

/** What follows the marker and the label in a step heading's text, as the author wrote it. */
export function writtenTitle(text: string, { label }: Step): string {
  const rest = text.replace(/^\[.\] */, "");
  return label !== "" && rest.startsWith(label) ? rest.slice(label.length).replace(/^ *[-:：.)–—]* */, "") : rest;
}
