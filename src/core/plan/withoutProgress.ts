// Tells what a line of a plan says from how far its work has come.
import { splitSigns } from "./statusSigns";

const LEAD = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(?:#{1,6}\s+)?/;
const MARKER = /^([*_]*)\\?\[[ ~xX!-]\\?\](?!\() ?/;

// The lines that give a step's field, and so say nothing of what the step is.

export const STATUS_LINE = /^[*_]*(?:status|state of work|状態|ステータス|状态|상태|статус)[*_]* ?[:：]/i;
export const PULL_LINE = /^(?:\[.\] +)?[*_]*(?:PR|MR|pull request|merge request)s?[*_]* ?[:：]/i;

/** A line without its marker and signs of status, split after its indentation, bullet and hashes. */
export function withoutProgress(line: string): { lead: string; text: string } {
  const lead = LEAD.exec(line)?.[0] ?? "";
  return { lead, text: splitSigns(line.slice(lead.length).replace(MARKER, "$1").replaceAll("~~", "")).rest };
}

/** A `- PR:` or `Status:` line, which says nothing but progress. */
export const isBookkeeping = (line: string): boolean =>
  [STATUS_LINE, PULL_LINE].some((field) => field.test(withoutProgress(line).text));
