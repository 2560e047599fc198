// The only place that builds a decision. A window supplies choices and text, never an input, a rule or a mode's name.

import type { Fields } from "../../core/base/fields";
import type { Answer, AskedQuestion, Choice, DialogRequest } from "../../core/queue/answers/held";
import { denialMessage, feedbackMessage } from "../../core/queue/answers/wording";

export type Decision =
  | {
      behavior: "allow";
      updatedInput?: Record<string, unknown>;
      updatedPermissions?: [{ type: "setMode"; mode: "default" | "acceptEdits"; destination: "session" }];
    }
  | { behavior: "deny"; message: string };

function chosenText({ options, multiSelect }: AskedQuestion, choice: Choice | undefined): string | null {
  if (!choice) return null;
  const labels = options.filter((_, at) => choice.options.includes(at)).map(({ label }) => label);
  if (labels.length !== choice.options.length) return null;
  const parts = choice.text.trim() ? [...labels, choice.text.trim()] : labels;
  return parts.length === 1 || (multiSelect && parts.length > 1) ? parts.join(", ") : null;
}

/** Null if the answer does not fit the dialog. */
export function decisionOf(request: DialogRequest, input: Fields, answer: Answer): Decision | null {
  if (request.kind === "permission") {
    if (answer.kind === "allow") return { behavior: "allow" };
    return answer.kind === "deny" ? { behavior: "deny", message: denialMessage(answer.reason) } : null;
  }
  if (request.kind === "approval") {
    if (answer.kind === "feedback") return { behavior: "deny", message: feedbackMessage(answer.text) };
    if (answer.kind !== "approve") return null;
    // Claude Code takes a `plan` here for the user's own edit, and writes it over the file.
    const { plan: _, ...updatedInput } = input;
    const mode = answer.mode === "acceptEdits" ? "acceptEdits" : "default";
    return { behavior: "allow", updatedInput, updatedPermissions: [{ type: "setMode", mode, destination: "session" }] };
  }
  if (answer.kind !== "choices" || answer.choices.length !== request.questions.length) return null;
  const answers = request.questions.map((one, at) => [one.question, chosenText(one, answer.choices[at])]);
  if (answers.some(([, chosen]) => chosen === null)) return null;
  // Annotations read as the user's notes, and these would be the model's.
  const { annotations: _, ...asked } = input;
  return { behavior: "allow", updatedInput: { ...asked, answers: Object.fromEntries(answers) } };
}
