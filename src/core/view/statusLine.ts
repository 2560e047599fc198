import { oneLine } from "../base/text";
import { isStillReading, type Snapshot } from "../queue/snapshot";
import { waitText } from "../queue/waitText";
import type { Focus } from "./focus";
import { STILL_READING } from "./panel/emptyState";
import { positionOf, restsOnGuess } from "./panel/steps";
import { sessionCounts } from "./sessions/groups";
import { fraction, tallyOf } from "./tally";

interface StatusLine {
  /** Such as `WP3 · 2/6 · 2 need you · 1 working`. */
  text: string;
  needsYou: number;
  /** The plan's title, then each wait. */
  details: string[];
}

function whereWeAre({ plan, session }: Focus): (string | null)[] {
  if (plan?.finished) return [];
  if (plan?.steps.length) return [positionOf(plan), `${restsOnGuess(plan) ? "~" : ""}${fraction(tallyOf(plan.steps))}`];
  return session?.tasks.length ? ["Tasks", fraction(tallyOf(session.tasks))] : [];
}

export function statusLine(snapshot: Snapshot, focus: Focus): StatusLine {
  const { needsYou, working, stalled } = sessionCounts(snapshot);
  // A lone session at work is no news to the user who is following it.
  const showsWorking = working > 0 && working + stalled > (focus.session?.state === "working" ? 1 : 0);
  const parts = [
    ...whereWeAre(focus),
    needsYou > 0 && `${needsYou} ${needsYou === 1 ? "needs" : "need"} you`,
    showsWorking && `${working} working`,
    stalled > 0 && `${stalled} silent`,
  ];
  const nothingToShow = isStillReading(snapshot) ? STILL_READING : "No Claude Code session here yet";
  const title = focus.session?.name ?? focus.plan?.title ?? focus.session?.title ?? nothingToShow;
  return {
    text: parts.filter(Boolean).join(" · "),
    needsYou,
    details: [title, ...snapshot.waits.map((wait) => waitText(wait, snapshot.plans))].map(oneLine),
  };
}
