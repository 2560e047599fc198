// Writes step headings, keeping as much of the author's Markdown as will still read the same.

import { type LineEdit, replaceLine } from "./edits";
import { parsePlan } from "./parse";
import type { Plan, Step } from "./plan";
import { STATUSES } from "./statuses";

/** Indentation, the signs of a list that holds the heading, and its hashes if it is not an underlined one. */
const LEAD = /^([ \t]*(?:(?:[-*+]|\d+[.)])[ \t]+)*(?=#)|[ \t]*)(#{1,6}(?:\s+|$))?/;
const UNDERLINE = /^\s*(?:=+|-+)\s*$/;
const SEPARATOR = /^ *[-:：.)–—、．）·]* */;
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

function withTitle({ status, label }: Name, text: string): string {
  const separator = label === "" || text === "" ? "" : /^\d+$/.test(label) ? ". " : ": ";
  return `${STATUSES[status].marker} ${label}${separator}${text}`;
}

/** `[x] WP2: Title` with the title as it is written, if that reads back as the step's. */
export function headingWith(name: Name, written: string): string | undefined {
  const text = withTitle(name, written);
  return parsePlan(`## ${text}`).steps[0]?.title === name.title ? text : undefined;
}

/** `[x] WP2: Title` with the title in plain text. */
export const stepText = (name: Name): string => headingWith(name, name.title) ?? withTitle(name, escaped(name.title));

/** A step's name as the author wrote it, less its label, which may follow a sign or be inside emphasis or a link. */
export function withoutLabel(text: string, label: string): string {
  const at = label === "" ? -1 : text.indexOf(label);
  const before = text.slice(0, at);
  if (at < 0 || /[\p{L}\p{N}]/u.test(before)) return text;
  const [, signs = "", emphasis = ""] = /^(.*?)([*_`]{0,3})$/su.exec(before) ?? [];
  const after = text.slice(at + label.length).replace(SEPARATOR, "");
  // Without its label, such a link would have nothing to click.
  if (before.endsWith("[") && after.startsWith("]")) return text;
  const enclosesOnlyLabel = emphasis !== "" && after.startsWith(emphasis);
  return enclosesOnlyLabel ? signs + after.slice(emphasis.length).replace(SEPARATOR, "") : before + after;
}

/** Writes a step's heading with a label. If the author's Markdown would not read back, it stays as a line below. */
export function relabel(plan: Plan, step: Step, label: string, depth: number): LineEdit {
  const name = { ...step, label };
  const below: string[] = [];
  const edit = redraw(plan, step.line, depth, (text) => {
    const written = withoutLabel(text.replace(/^\\?\[.\\?\](?!\() */, ""), step.label);
    const heading = headingWith(name, written);
    if (heading === undefined && written !== step.title) below.push("", written, "");
    return heading ?? stepText(name);
  });
  return { ...edit, insert: [...edit.insert, ...below] };
}
