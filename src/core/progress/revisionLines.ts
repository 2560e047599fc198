// Tells what a line of a plan says from how far its work has come.
import { PULL_LINE, STATUS_LINE } from "../plan/fieldLines";
import { splitSigns } from "../plan/signs";

const LEAD = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(?:#{1,6}\s+)?/;
const MARKER = /^([*_]*)\\?\[[ ~xX!-]\\?\](?!\() ?/;

/** A line without its marker and signs of status, split after its indentation, bullet and hashes. */
export function withoutProgress(line: string): { lead: string; text: string } {
  const lead = LEAD.exec(line)?.[0] ?? "";
  return { lead, text: splitSigns(line.slice(lead.length).replace(MARKER, "$1").replaceAll("~~", "")).rest };
}

/** A `- PR:` or `Status:` line, which says nothing but progress. */
export const isBookkeeping = (line: string): boolean =>
  [STATUS_LINE, PULL_LINE].some((field) => field.test(withoutProgress(line).text));
