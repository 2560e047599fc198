import { lineExcerpt } from "../../base/secrets";
import { oneLine } from "../../base/text";
import type { Answer, Delivery, DialogRequest, HeldDialog } from "./held";

const QUOTED_LENGTH = 500;

const quoted = (text: string): string => `"${lineExcerpt(text, QUOTED_LENGTH)}"`;

function subjectOf(request: DialogRequest): string {
  if (request.kind === "question") return request.questions.map(({ question }) => quoted(question)).join(", ");
  if (request.kind === "approval") return `the plan ${quoted(request.path ?? "")}`;
  // A file's text stays out of the log.
  const text = request.format === "diff" ? request.details.map(({ value }) => value).join(" ") : request.text;
  return `${oneLine(request.tool)} ${quoted(text)}`;
}

function wordsOf(answer: Answer, request: DialogRequest): string {
  if (answer.kind === "allow") return "allow once";
  if (answer.kind === "deny") return `deny ${quoted(answer.reason)}`;
  if (answer.kind === "approve") return `approve, in the mode ${answer.mode}`;
  if (answer.kind === "feedback") return `feedback ${quoted(answer.text)}`;
  const questions = request.kind === "question" ? request.questions : [];
  const chosen = answer.choices.map(({ options, text }, at) =>
    [...options.map((option) => questions[at]?.options[option]?.label), text].filter(Boolean).join(", "),
  );
  return chosen.map(quoted).join(", ");
}

const outcomeOf = (delivery: Delivery): string => (delivery.arrived ? "It arrived." : delivery.reason);

export const answerLine = ({ session, request }: HeldDialog, answer: Answer, delivery: Delivery): string =>
  `Answer to ${subjectOf(request)} in session ${session}: ${wordsOf(answer, request)}. ${outcomeOf(delivery)}`;

export const replyLine = (session: string, text: string, delivery: Delivery): string =>
  `Reply to session ${oneLine(session)}: ${quoted(text)}. ${outcomeOf(delivery)}`;
