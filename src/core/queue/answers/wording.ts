// The user's words as the model gets them.
import { stripControls } from "../../base/text";

/** A prompt that starts with `!` or `/` is a command. */
export function asPrompt(reply: string): string {
  const text = stripControls(reply).trim();
  return /^[\s\p{Cf}]*[!/]/u.test(text) ? `Reply: ${text}` : text;
}

// Claude Code records a refusal that came through the companion like any hook's denial. Its opening tells them apart.
const FEEDBACK = "The user read the plan in Waypoint and requests changes.";
const DENIAL = "The user denied this in Waypoint.";
const WORDS = " The user said:\n";

const withWords = (opening: string, words: string): string => (words.trim() ? opening + WORDS + words.trim() : opening);

/** What the model is told when the user sends a plan back. */
export const feedbackMessage = (feedback: string): string => withWords(FEEDBACK, feedback);

/** What the model is told when the user denies a call. The reason may be empty. */
export const denialMessage = (reason: string): string => withWords(DENIAL, reason);

/** The user's own words in one of these messages. Null for any other text, even one that quotes such a message. */
export function readRefusal(message: string): { feedback: string | null } | null {
  const opening = [FEEDBACK, DENIAL].find((one) => message.startsWith(one));
  return opening ? { feedback: message.slice(opening.length + WORDS.length).trim() || null } : null;
}
