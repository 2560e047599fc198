import { clip, oneLine } from "../../base/text";
import type { HeldDialog } from "../../queue/answers/held";
import type { DialogForm, RequestLine } from "../forms";
import { visible, visibleProse } from "./visible";

const LONGEST_TITLE = 120;
const CHANGES: Record<string, RequestLine["change"]> = { "+": "added", "-": "removed" };

const requestLines = (text: string, isDiff: boolean): RequestLine[] =>
  visible(text)
    .split("\n")
    .map((line) => ({ text: line, change: (isDiff && CHANGES[line.charAt(0)]) || null }));

function approvalQuestion(plan: string): string {
  const title = oneLine(/^# (.*)/m.exec(plan)?.[1] ?? "");
  return title ? `Approve the plan “${clip(title, LONGEST_TITLE)}”?` : "Approve the plan?";
}

/** Every word of it comes from the dialog that the answer goes to, and none from the transcript. */
export function dialogForm({ id: dialog, request }: HeldDialog): DialogForm {
  switch (request.kind) {
    case "question":
      return {
        dialog,
        kind: "question",
        questions: request.questions.map(({ question, options, multiSelect }) => ({
          text: visibleProse(question),
          options: options.map(({ label, description }) => ({
            label: visibleProse(label),
            description: visibleProse(description),
          })),
          allowsSeveral: multiSelect,
        })),
      };
    case "permission":
      return {
        dialog,
        kind: "permission",
        tool: visible(request.tool),
        reason: visible(request.reason),
        lines: requestLines(request.text, request.format === "diff"),
        details: request.details.map(({ name, value }) => visible(`${name}: ${value}`)),
      };
    case "approval": {
      const plan = visibleProse(request.plan.replace(/^\ufeff/, "").replaceAll("\r\n", "\n"));
      return { dialog, kind: "approval", question: approvalQuestion(plan), plan };
    }
  }
}

/** The form in one line, for a folded card, which offers no answer. */
export function briefOf(form: DialogForm): string {
  if (form.kind === "approval") return form.question;
  if (form.kind === "question") return oneLine(form.questions[0]?.text ?? "");
  return `Allow ${form.tool}?`;
}
