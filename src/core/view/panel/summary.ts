import { plural } from "../../base/text";
import type { TrackedPlan } from "../../progress/tracked";
import { isOver } from "../../pulls/state";
import { type Snapshot, stateOf } from "../../queue/snapshot";
import { icon } from "../icons";
import { command } from "../links";
import type { SummaryCard } from "../viewModel";
import { spanOf, timeSpent } from "./timeline";

const counted = (counts: Record<string, number>): string =>
  Object.entries(counts)
    .flatMap(([what, count]) => (count > 0 ? `${count} ${what}` : []))
    .join(", ");

/** What a finished plan came to. Its pull requests keep their own section. */
export function summaryOf(plan: TrackedPlan, snapshot: Snapshot): SummaryCard {
  const having = (status: string): number => plan.steps.filter((step) => step.status === status).length;
  const [done, skipped] = [having("done"), having("skipped")];
  const steps = counted({ done, skipped, "end unknown": plan.steps.length - done - skipped });
  const states = plan.pulls.map(({ pull }) => stateOf(snapshot, pull));
  const merged = states.filter(({ seen }) => seen?.need.name === "merged").length;
  const polled = states.filter(({ seen }) => seen !== null);
  const open = polled.filter((state) => !isOver(state)).length;
  const pulls = counted({
    merged,
    open,
    closed: polled.length - merged - open,
    "not polled": states.length - polled.length,
  });
  const span = spanOf(plan);
  const lines = [
    steps && `${plural(plan.steps.length, "step")}: ${steps}.`,
    pulls && `${plural(states.length, "pull request")}: ${pulls}.`,
    span && timeSpent(plan, span),
  ];
  return {
    icon: icon("check-all", "good", "finished"),
    heading: "Summary",
    lines: lines.flatMap((line) => (line ? [[line]] : [])),
    actions: [command("Timeline", "showTimeline", plan.id), command("Copy as Markdown", "copyStatus", plan.id)],
  };
}
