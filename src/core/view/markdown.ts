// The status as Markdown, for a stand-up or a pull request's description.

import { asMarkdown } from "../base/escape";
import { withoutAbsolutePaths } from "../base/paths";
import { fullName, isSettled } from "../plan/plan";
import type { SessionSummary } from "../progress/summary";
import type { TrackedPlan, TrackedStep } from "../progress/tracked";
import { isVerified, type VerificationItem, verificationState } from "../progress/verification/verification";
import { problemLabel } from "../pulls/pollFailure";
import { type PullRef, pullLabel } from "../pulls/reference";
import { needLabel } from "../pulls/state";
import { type Snapshot, stateOf } from "../queue/snapshot";
import { waitText } from "../queue/waitText";
import type { Reviewed } from "../receipt/review/reviewed";
import { type Focus, pullsOnShow } from "./focus";
import { stepIcon } from "./icons";
import { planCaption, sessionHeadline } from "./panel/headline";

const asText = (text: string): string => asMarkdown(withoutAbsolutePaths(text));

const linkTo = (pull: PullRef): string =>
  `[${pullLabel(pull)}](<${pull.url.replace(/[<>\s\\]/g, encodeURIComponent)}>)`;

const section = (heading: string, items: readonly string[]): string[] =>
  items.length === 0 ? [] : [`**${heading}**`, items.map((item) => `- ${item}`).join("\n")];

function checkbox(step: Pick<TrackedStep, "status" | "basis">, text: string): string {
  const { meaning } = stepIcon(step);
  const remark = meaning === "done" || meaning === "pending" ? "" : ` (${meaning})`;
  return `- [${isSettled(step) ? "x" : " "}] ${asText(text)}${remark}`;
}

function planBlocks(plan: TrackedPlan): string[] {
  const steps = plan.steps.map((step) => {
    const pulls = plan.pulls.filter((tie) => tie.step === step.line && !tie.guessed).map(({ pull }) => linkTo(pull));
    return [checkbox(step, fullName(step, plan.steps)), ...pulls].join(" ");
  });
  return [`### ${asText(plan.title)}`, asText(planCaption(plan)), steps.join("\n")];
}

const sessionBlocks = (session: SessionSummary): string[] => [
  `### ${asText(session.heading)}`,
  sessionHeadline(session, false).caption,
  session.tasks.map(({ status, title }) => checkbox({ status, basis: "declared" }, title)).join("\n"),
];

function verificationLine(item: VerificationItem, reviewed: Reviewed): string {
  const state = verificationState(item, reviewed);
  const remark = item.kind === "manual" || state === "ticked" ? "by hand" : state;
  return `[${isVerified(state) ? "x" : " "}] ${asText(item.text)} (${remark})`;
}

export function statusMarkdown(snapshot: Snapshot, focus: Focus, reviewed: Reviewed = new Map()): string {
  const { plan, session } = focus;
  const pulls = pullsOnShow(focus).map((pull) => {
    const { seen, problem } = stateOf(snapshot, pull);
    const need = seen ? ` ${asText(seen.title)}: ${needLabel(seen.need.name)}` : "";
    return `${linkTo(pull)}${need}${problem ? ` · ${problemLabel(problem)}` : ""}`;
  });
  // Other work's waits do not belong in this one's description, and nor does a command that awaits permission.
  const waits = snapshot.waits
    .filter((wait) => (plan ? wait.plan === plan.id : wait.session === session?.id))
    .filter(({ kind }) => kind !== "pull" && kind !== "permission")
    .map((wait) => `${wait.certainty === "guessed" ? "Probably: " : ""}${asText(waitText(wait, snapshot.plans))}`);
  const blocks = [
    ...(plan ? planBlocks(plan) : session ? sessionBlocks(session) : ["There is no plan or session here."]),
    ...section("Verification", plan?.verification.map((item) => verificationLine(item, reviewed)) ?? []),
    ...section("Pull requests", pulls),
    ...section("Waiting on", waits),
    ...section("Worth a look", plan?.findings.map(({ message }) => asText(message)) ?? []),
  ];
  return blocks.filter(Boolean).join("\n\n");
}
