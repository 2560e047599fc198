import { excerpt, maskSecrets } from "../base/secrets";
import { clip, stripControls } from "../base/text";
import { withoutPlanPrefix } from "../plan/lintRules";
import { pullLabel } from "../pulls/reference";
import { needLabel } from "../pulls/state";
import type { Dialog, DialogQueue } from "../session/dialogs";
import type { Question } from "../session/events";
import type { Wait } from "./waits";

const LONGEST_COMMAND = 2000;

/** A bare number would read as a count. */
const stepName = ({ label, title }: { label: string; title: string }): string =>
  `${/^\d/.test(label) ? "Step " : ""}${label} ${title}`.trim();

export const commandText = (target: string): string => clip(stripControls(target), LONGEST_COMMAND);

const questionText = ({ text, options }: Question): string =>
  options.length === 0 ? text : `${text} (${options.map(({ label }) => label).join(" / ")})`;

export const approvalQuestion = (title?: string): string =>
  title ? `Approve the plan “${withoutPlanPrefix(title)}”?` : "Approve the plan?";

export function dialogText(dialog: Dialog, planTitle?: string): string {
  switch (dialog.kind) {
    case "question":
      return dialog.questions.map(questionText).join("\n") || "Claude has a question.";
    case "approval":
      return approvalQuestion(planTitle);
    case "permission":
      if (dialog.tool === null) return "Claude asks for permission.";
      return dialog.target === null
        ? `Allow ${dialog.tool}?`
        : `Allow ${dialog.tool}: ${excerpt(stripControls(dialog.target), LONGEST_COMMAND)}`;
  }
}

export const UNKNOWN_DIALOG = "One of these is on screen, and Waypoint cannot tell which.";

export function behindText({ behind: { count, exact } }: DialogQueue): string | null {
  return count === 0 ? null : `${exact ? "" : "Up to "}${count} more ${count === 1 ? "dialog" : "dialogs"} behind it`;
}

function queueText(queue: DialogQueue, planTitle: string | undefined): string {
  const dialogs = [queue, ...queue.alternatives].map((dialog) => dialogText(dialog, planTitle));
  return [dialogs.length > 1 && UNKNOWN_DIALOG, ...dialogs, behindText(queue)].filter(Boolean).join("\n");
}

function describe(wait: Wait, planTitle: string | undefined, nameOfNeed: typeof needLabel): string {
  switch (wait.kind) {
    case "question":
    case "approval":
    case "permission":
      return queueText(wait, planTitle);
    case "error":
      return excerpt(wait.text, 500) || "The turn stopped on an API error.";
    case "handoff":
      return [wait.note.summary, ...wait.note.items.map(({ text }) => `- ${text}`)].filter(Boolean).join("\n");
    case "step":
      return `${stepName(wait.step)} is blocked on you.`;
    case "pull":
      return `${pullLabel(wait.pull)} ${wait.title}: ${nameOfNeed(wait.need.name)}`;
    case "prose":
      return wait.sentence;
  }
}

/** The whole wait as plain text. It leaves the panel, for JSON and notifications, so secrets are masked. */
export const waitText = (wait: Wait, plans: readonly { id: string; title: string }[], nameOfNeed = needLabel): string =>
  maskSecrets(stripControls(describe(wait, plans.find(({ id }) => id === wait.plan)?.title, nameOfNeed)));
