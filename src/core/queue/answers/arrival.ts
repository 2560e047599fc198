// Claude Code can still drop what the companion has handed over, so only the transcript tells that it arrived.

import { oneLine } from "../../base/text";
import type { SessionEvent } from "../../session/events";
import type { Answer, Delivery } from "./held";
import { asPrompt } from "./wording";

export type Sent = { kind: "reply"; text: string } | { kind: "answer"; call: string; answer: Answer };

const ARRIVED: Delivery = { arrived: true };

const OVERTAKEN: Delivery = {
  arrived: false,
  reason: "The dialog was answered in the terminal first, so this did not arrive.",
};

export const DROPPED: Delivery = {
  arrived: false,
  reason: "The session stopped without taking this. After Esc, it may take its next prompt only from its terminal.",
};

const holds = (text: string | null, words: string): boolean => oneLine(text ?? "").includes(oneLine(words));

function answerArrival(call: string, answer: Answer, event: SessionEvent): Delivery | null {
  if ((event.kind !== "result" && event.kind !== "callStarted") || event.id !== call) return null;
  const result = event.kind === "result" ? event.result : null;
  if (answer.kind === "deny" || answer.kind === "feedback") {
    const words = answer.kind === "deny" ? answer.reason : answer.text;
    return result?.kind === "rejected" && holds(result.feedback, words) ? ARRIVED : OVERTAKEN;
  }
  if (answer.kind !== "choices") return result?.kind === "rejected" ? OVERTAKEN : ARRIVED;
  if (result === null) return null;
  return result.kind === "done" && answer.choices.every(({ text }) => holds(result.output, text)) ? ARRIVED : OVERTAKEN;
}

/** What one event, written after the sending, says of it. Null if it says nothing. */
export function arrivalIn(event: SessionEvent, sent: Sent): Delivery | null {
  if (sent.kind === "answer") return answerArrival(sent.call, sent.answer, event);
  const isReply = event.kind === "prompt" && event.fromPanel && oneLine(event.text) === oneLine(asPrompt(sent.text));
  return isReply ? ARRIVED : null;
}
