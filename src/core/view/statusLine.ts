import { groupsOf } from "../base/groups";
import { oneLine } from "../base/text";
import { isStillReading, type Snapshot } from "../queue/snapshot";
import { waitText } from "../queue/waitText";
import type { Focus } from "./focus";
import { stallOf } from "./now";
import { STILL_READING } from "./panel/emptyState";
import { FINAL_FIXES, positionOf, restsOnGuess } from "./panel/steps";
import { entriesIn } from "./sessions/groups";
import { doneText, tallyOf } from "./tally";

interface StatusLine {
  /** Such as `WP3 · 2 of 6 done · 2 need you · 3 working (1 silent)`. */
  text: string;
  needsYou: number;
  /** The plan's title, then each wait. */
  details: string[];
}

function whereWeAre({ plan, session }: Focus): (string | null)[] {
  if (plan?.finished) return [];
  if (!plan?.steps.length) return session?.tasks.length ? ["Tasks", doneText(tallyOf(session.tasks))] : [];
  const [position, tally] = [positionOf(plan), tallyOf(plan.steps)];
  if (!restsOnGuess(plan)) return [position, doneText(tally)];
  const isAtStep = position !== null && position !== FINAL_FIXES && plan.stage !== "draft";
  return isAtStep ? [`${position} of ${tally.total} (inferred)`] : [position, `${doneText(tally)} (inferred)`];
}

/** The count is that of the list's group, which holds the silent and suspended sessions too. */
function workingText(snapshot: Snapshot, focus: Focus): string | null {
  const working = entriesIn("working", snapshot).flatMap((entry) => (entry.kind === "session" ? entry.session : []));
  const stalls = groupsOf(
    working.flatMap((session) => stallOf(session) ?? []),
    (stall) => stall,
  ).map((same) => `${same.length} ${same[0]}`);
  if (stalls.length > 0) return `${working.length} working (${stalls.join(", ")})`;
  // A lone session at work is no news to the user who is following it.
  return working.some(({ id }) => id !== focus.session?.id) ? `${working.length} working` : null;
}

export function statusLine(snapshot: Snapshot, focus: Focus): StatusLine {
  const needsYou = entriesIn("needsYou", snapshot).length;
  const parts = [
    ...whereWeAre(focus),
    needsYou > 0 && `${needsYou} ${needsYou === 1 ? "needs" : "need"} you`,
    workingText(snapshot, focus),
  ];
  const nothingToShow = isStillReading(snapshot) ? STILL_READING : "No Claude Code session here yet";
  const title = focus.session?.name ?? focus.plan?.title ?? focus.session?.title ?? (focus.wait ? [] : nothingToShow);
  return {
    text: parts.filter(Boolean).join(" · "),
    needsYou,
    details: [title, ...snapshot.waits.map((wait) => waitText(wait, snapshot.plans))].flat().map(oneLine),
  };
}
