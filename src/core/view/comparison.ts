// The two sides of each diff that Waypoint opens on a plan.

import { stripControls } from "../base/text";
import { isBookkeeping, withoutProgress } from "../plan/withoutProgress";
import { lastSeenEarlier, presentationsOf } from "../progress/presentations";
import type { PlanRecord } from "../progress/record";

/** A string says why there is nothing to compare. */
export type Comparison = { before: string; after: string } | string;

const linesOf = (text: string): string[] =>
  text
    .replace(/^\ufeff/, "")
    .trimEnd()
    .split(/\r\n?|\n/);

/** The last presentation against the one that the user saw before it. Their feedback heads both sides. */
function revision({ entries }: PlanRecord): Comparison {
  const all = presentationsOf(entries);
  const latest = all.at(-1);
  const earlier = lastSeenEarlier(all) ?? all.at(-2);
  if (latest === undefined || earlier === undefined) return "This plan has not been revised.";
  const heading = earlier.outcome === "rejected" ? "Your feedback:" : `It was ${earlier.outcome}:`;
  const remark = earlier.remark === null ? [] : [heading, ...linesOf(stripControls(earlier.remark))];
  const side = (text: string): string =>
    [...remark.map((line) => `> ${line}`), ...(remark.length > 0 ? [""] : []), ...linesOf(text), ""].join("\n");
  return { before: side(earlier.text), after: side(latest.text) };
}

function withoutMarkers(text: string): string {
  const lines = linesOf(text).filter((line) => !isBookkeeping(line));
  const bare = lines.map(withoutProgress).map(({ lead, text: rest }) => `${lead}${rest}`.trimEnd());
  return `${bare
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trimEnd()}\n`;
}

function sinceApproval({ entries, latest }: PlanRecord): Comparison {
  const approved = presentationsOf(entries).findLast(({ outcome }) => outcome === "approved");
  if (approved === undefined) return "Waypoint has not seen this plan approved.";
  const [before, after] = [withoutMarkers(approved.text), withoutMarkers(latest.text)];
  return before === after ? "Nothing but progress has changed since approval." : { before, after };
}

export const COMPARISONS = {
  revision: { title: "What changed", compare: revision },
  approval: { title: "Changes since approval", compare: sinceApproval },
};
