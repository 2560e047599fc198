// How much a turn's last message claims to have finished.

import { clip } from "../base/text";
import { FINISHED, QUOTE_LIMIT, stepsLeftIn, UNSURE } from "./claims";
import { type Sentence, sentencesOf } from "./sentences";

/** "All backend tasks" and "all Phase 1 tasks" are only some. */
const OF_ALL = String.raw`(?:of|the|my|\d+|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|plan(?:ned)?|remaining|requested|required|implementation|code) `;
const WHOLE = `all (?:${OF_ALL}){0,3}(?:steps|phases|tasks|changes|fixes|items|parts|work packages)(?: (?:of|in|from) the plan)?|(?:the )?(?:whole |entire |full )?(?:plan|implementation)|everything(?: in the plan)?`;
const EVERYTHING = new RegExp(
  String.raw`(?:^|[.,:;—] ?|and )(?:${WHOLE})(?:'s)? (?:(?:is|are|has been|have been|now|fully|successfully) )*(?:${FINISHED}|applied|made)\b(?! for)|^all done\b|\b(?:implemented|completed|finished) (?:${WHOLE})(?=$|[.,:;!])`,
);
const SOMETHING =
  /^(?:done|finished)\b|\bsummary\b|\bhere(?:'s| is| are) (?:what|the changes)|\b(?:all|everything)\b.{0,40}\b(?:pass(?:es|ed|ing)?|green|clean)\b|\b(?:is|are) (?:now )?(?:done|complete|implemented|in place)\b|^changes made|\b(?:task|work|execution) complete\b|\b(?:has|have) been implemented\b|^(?:i(?:'ve| have)? )?(?:implemented|committed|pushed)\b|\b(?:tests|checks|build) pass(?:es|ed|ing)?\b/;
const WORK_IS_LEFT =
  /\b(?:(?<!no )remaining (?:steps?|work|tasks?|phases?)\b(?!:? (?:none|\(out of scope))|(?<!no )(?:steps?|phases?|tasks?)\b.{0,20}\bremains?|(?<!you |you'll |will )still (?:need|have) to|not yet (?:implemented|done|finished|complete)|partially (?:implemented|done|complete)|keep going|(?:continue|proceed|move on|go on)\b.{0,20}\b(?:step|phase|task|wp\d*|rest|next)|before continuing|(?:phases?|steps?|tasks?) to go|i'll (?:report back|be notified)|when it (?:completes|finishes)|i(?:'m| am) (?:blocked|stuck)|(?:work|implementation|execution) (?:is )?paused)\b/;
/** Beside a claim to the whole plan, these words are about something else. */
const MAY_BE_LEFT = /\b(?:not (?:implemented|done|finished|complete)|so far|next up|is next(?=\.?$))\b/;
const FAILED =
  /\bwhat went wrong\b|\bchanges (?:have been|were) (?:reverted|rolled back)\b|\b(?:doesn't|does not) work(?: yet)?(?=[.:]|$)|\bi(?:'ve| have| had to)? (?:revert(?:ed)?|roll(?:ed)? back|undid|undone) (?:it|them|everything|all|my|the (?:changes?|work))\b|\bi(?: was|'m| am)?(?: unable to| not able to| ?(?:couldn't|could not|wasn't able to|failed to)) (?:get|make|finish|complete|implement|fix)\b|\b(?:approach|plan|implementation|migration|attempt) (?:failed|(?:did|does)(?:n't| not) work)\b/;

export type Claim = "unfinished" | "nothing" | "something" | "everything";

/** The whole plan, some finished work, nothing, or that work is left or failed. */
export function reportIn(message: string): { text: string; claim: Claim } {
  const sentences = sentencesOf(message);
  const saying = (pattern: RegExp): Sentence | undefined =>
    sentences.find(({ words }) => {
      const index = words.search(pattern);
      return index >= 0 && !UNSURE.test(words.slice(0, index)) && !words.endsWith("?");
    });
  const everything = saying(EVERYTHING);
  const report = everything ?? saying(SOMETHING);
  const isLeft = ({ text, words }: Sentence): boolean =>
    WORK_IS_LEFT.test(words) || (!everything && MAY_BE_LEFT.test(words)) || stepsLeftIn(text).length > 0;
  const left = sentences.find(isLeft) ?? (everything ? undefined : saying(FAILED));
  if (left) return { text: clip(left.text, QUOTE_LIMIT), claim: "unfinished" };
  if (report === undefined) return { text: "", claim: "nothing" };
  return { text: clip(report.text, QUOTE_LIMIT), claim: everything ? "everything" : "something" };
}
