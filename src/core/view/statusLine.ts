import { oneLine } from "../base/text";
import { isStillReading, type Snapshot } from "../queue/snapshot";
import { needsYou } from "../queue/waits";
import { waitText } from "../queue/waitText";
import type { Focus } from "./focus";
import { STILL_READING } from "./panel/emptyState";
import { positionOf, restsOnGuess } from "./panel/steps";
import { fraction, tallyOf } from "./tally";

interface StatusLine {
  /** Such as `WP3 · 2/6 · 2 need you`. */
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
  const count = needsYou(snapshot.waits);
  const parts = [...whereWeAre(focus), count > 0 && `${count} ${count === 1 ? "needs" : "need"} you`];
  const nothingToShow = isStillReading(snapshot) ? STILL_READING : "No Claude Code session here yet";
  const title = focus.session?.name ?? focus.plan?.title ?? focus.session?.title ?? nothingToShow;
  return {
    text: parts.filter(Boolean).join(" · "),
    needsYou: count,
    details: [title, ...snapshot.waits.map((wait) => waitText(wait, snapshot.plans))].map(oneLine),
  };
}
