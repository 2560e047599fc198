// What a turn's last message says against the end of a plan. No words can finish one.

import { clip } from "../base/text";
import { QUOTE_LIMIT, stepsLeftIn, UNSURE } from "./claims";
import { type Sentence, sentencesOf } from "./sentences";

const FAILED =
  /\bwhat went wrong\b|\bchanges (?:have been|were) (?:reverted|rolled back)\b|\b(?:doesn't|does not) work(?: yet)?(?=[.:]|$)|\bi(?:'ve| have| had to)? (?:revert(?:ed)?|roll(?:ed)? back|undid|undone) (?:it|them|everything|all|my|the (?:changes?|work))\b|\bi(?: was|'m| am)?(?: unable to| not able to| ?(?:couldn't|could not|wasn't able to|failed to)) (?:get|make|finish|complete|implement|fix)\b|\b(?:approach|plan|implementation|migration|attempt) (?:failed|(?:did|does)(?:n't| not) work)\b|\bi(?:'m| am) (?:blocked|stuck)\b/;

export type Claim = "unfinished" | "nothing";

function saysFailed({ words }: Sentence): boolean {
  const index = words.search(FAILED);
  return index >= 0 && !UNSURE.test(words.slice(0, index)) && !words.endsWith("?");
}

/** The sentence that names a step as left or the work as failed, or else the first. */
export function reportIn(message: string): { text: string; claim: Claim } {
  const sentences = sentencesOf(message);
  const against = sentences.find((sentence) => saysFailed(sentence) || stepsLeftIn(sentence.text).length > 0);
  return { text: clip((against ?? sentences[0])?.text ?? "", QUOTE_LIMIT), claim: against ? "unfinished" : "nothing" };
}
