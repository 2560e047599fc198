import { pullLabel } from "../pulls/reference";
import { needLabel } from "../pulls/state";
import type { Question } from "../session/events";
import { clip, stripControls } from "../text";
import type { Wait } from "./waits";

const LONGEST_COMMAND = 2000;

/** A bare number would read as a count. */
const stepName = ({ label, title }: { label: string; title: string }): string =>
  `${/^\d/.test(label) ? "Step " : ""}${label} ${title}`.trim();

export const commandText = (target: string): string => clip(stripControls(target), LONGEST_COMMAND);

const questionText = ({ text, options }: Question): string =>
  options.length === 0 ? text : `${text} (${options.map(({ label }) => label).join(" / ")})`;

function describe(wait: Wait, planTitle: string | undefined, nameOfNeed: typeof needLabel): string {
  switch (wait.kind) {
    case "question":
      return wait.questions.map(questionText).join("\n") || "Claude has a question.";
    case "approval":
      return planTitle ? `Approve the plan “${planTitle}”?` : "Approve the plan?";
    case "permission":
      if (wait.tool === null) return "Claude asks for permission.";
      return wait.target === null ? `Allow ${wait.tool}?` : `Allow ${wait.tool}: ${commandText(wait.target)}`;
    case "error":
      return clip(wait.text, 500) || "The turn stopped on an API error.";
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

/** The whole wait as plain text. */
export const waitText = (wait: Wait, plans: readonly { id: string; title: string }[], nameOfNeed = needLabel): string =>
  stripControls(describe(wait, plans.find(({ id }) => id === wait.plan)?.title, nameOfNeed));
