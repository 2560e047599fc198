// What the agent says of its own progress. Which plan it speaks of is not known here.

import { excerpt } from "../base/secrets";
import { clip } from "../base/text";
import { type Sentence, sentencesOf } from "./sentences";

/** A sentence that names steps, each as in `step 3` or `wp 2`. */
export interface StepClaim {
  text: string;
  names: string[];
  done: boolean;
}

export const QUOTE_LIMIT = 160;
const LONGEST_RANGE = 50;

const NOUN = "step|phase|stage|task|part|milestone|wp|work package|fix|change|item";
const NUMBER = String.raw`(?:\d{1,3}(?:\.\d{1,2})?[a-z]?|(?<= )[a-h](?= ?[:.,)—–-]| is\b| done| complete|$))\b`;
const MAY_NAME = new RegExp(
  String.raw`\b(?:${NOUN})(?:e?s)?[ #-]?(?:\d|[a-h](?: ?[:.,)—–-]| is\b| done| complete|\W*$))|\b[a-z]{1,2}\d{1,3}\b`,
  "im",
);
const NAME = new RegExp(
  String.raw`\b(?:(${NOUN})(?:e?s)?[ -]?#?|([a-z]{1,2})(?=\d))(${NUMBER}(?:(?:,? (?:and|&) |, | ?[-–] ?| (?:through|to) )(?:wp)?\d{1,3}\b)*)`,
  "g",
);

const FINISHED = "done|complete|completed|finished|implemented|in place|merged";
const DONE_AFTER = new RegExp(
  String.raw`^(?: ?\([^()]*\))?(?: of \d+)?(?: tasks| items)?[\s:,—–-]*(?:(?:is|are|has been|have been|now|all|both|fully|also) )*(?:(?:${FINISHED})(?=$|[.,;:!)]| (?:and|now|too|[—–(✅✓-]))|[✅✓✔])`,
);
const DONE_BEFORE =
  /(?:\b(?:completed|finished|implemented|done with|(?:completes|finishes|wraps up))|[✅✓✔])[:\s]*(?:with )?$/;
const BEGUN_BEFORE =
  /\b(?:now|next|start(?:ing)?|begin(?:ning)?|mov(?:e|ing)|on to|onto|working on|proceed(?:ing)?|continu(?:e|ing)|back to|implement(?:ing)?|let(?: me|'s))\b[^.;]{0,30}$/;
export const UNSURE =
  /\b(?:not|never|once|when|if|until|unless|before|after|will be|should|would|later|skip\w*)\b|n't\b/;

function numbersIn(list: string): string[] {
  const spelled = list.replace(
    /(?<!\d)(\d+)(?: ?[-–] ?| (?:through|to) )(?:wp)?(\d+)/g,
    (_, from: string, to: string) =>
      Array.from({ length: Math.min(LONGEST_RANGE, Math.max(1, +to - +from + 1)) }, (_, index) => +from + index).join(),
  );
  return spelled.match(/\d+(?:\.\d+)?[a-z]?|^[a-h]/g) ?? [];
}

/** The steps that a text names, each with the words on either side. */
export function stepsNamedIn(words: string): { names: string[]; before: string; after: string }[] {
  return [...words.matchAll(NAME)].map(({ 0: whole, 1: noun, 2: letters, 3: list = "", index }) => ({
    names: numbersIn(list).map((number) => `${noun ?? letters} ${number}`),
    before: words.slice(0, index),
    after: words.slice(index + whole.length),
  }));
}

function claimsOf({ text, words }: Sentence): StepClaim[] {
  if (words.endsWith("?")) return [];
  return stepsNamedIn(words).flatMap(({ names, before, after }) => {
    const clause = before.split(/[;—]|, (?=now|so|and|but)/).at(-1) ?? "";
    if (UNSURE.test(clause) || /^ (?:\w+ )?(?:not|\w+n't|still)\b/.test(after)) return [];
    const done = DONE_AFTER.test(after) || DONE_BEFORE.test(clause);
    const isHeading = /^\W*$/.test(clause) && /^(?:\W*$| ?[:.(—–-])/.test(after);
    return done || isHeading || BEGUN_BEFORE.test(clause) ? [{ text: clip(text, QUOTE_LIMIT), names, done }] : [];
  });
}

/** "Step 3 is done", "Now WP4". A message that opens several steps only lists them. */
export function stepClaimsIn(message: string): StepClaim[] {
  if (!MAY_NAME.test(message)) return [];
  const claims = sentencesOf(message).flatMap(claimsOf);
  const begun = new Set(claims.flatMap(({ names, done }) => (done ? [] : names)));
  return claims.filter(({ done }) => done || begun.size === 1);
}

const LEFT_BEFORE =
  /\b(?:(?:you|i) (?:skipped|missed|forgot|left out)|(?:didn't|haven't|never) (?:do|done|did|finish\w*|implement\w*)|(?:continue|proceed|move on|go on) (?:to|with)|(?:remaining|next up|next):)(?: about)? $/;
const LEFT_AFTER =
  /^ (?:(?:is|was|are)(?:n't| not| still not| only partially) (?:yet )?(?:done|finished|complete|implemented)|(?:is|are) (?:still )?(?:missing|left|open|next)|remains?\b)/;

const ORDERED_BEFORE = /\b(?:implement|do|execute|complete|run|only|just) $/;

/** "Implement phase 1", "Only steps 2 and 3". */
export const stepsOrderedIn = (prompt: string): string[] =>
  (MAY_NAME.test(prompt) ? stepsNamedIn(prompt.toLowerCase()) : []).flatMap(({ names, before }) =>
    ORDERED_BEFORE.test(before.slice(-20)) ? names : [],
  );

/** "You skipped step 3", "Phase 2 is not done". */
export const stepsLeftIn = (prompt: string): string[] =>
  (MAY_NAME.test(prompt) ? sentencesOf(prompt) : [])
    .flatMap(({ words }) => stepsNamedIn(words))
    .flatMap(({ names, before, after }) => (LEFT_BEFORE.test(before) || LEFT_AFTER.test(after) ? names : []));

const ONLY_LOOKS =
  /^\W*(?:\w+ ){0,2}(?:re-?)?review\b|^\W*(?:explore|find|search|read|research|investigate|analy[sz]e|check|verify|audit|plan)\b/i;

/** What a subagent's description says that it works on, unless it only looks. */
export function delegationIn(description: string): StepClaim[] {
  const text = excerpt(description, QUOTE_LIMIT);
  if (text === "" || ONLY_LOOKS.test(text)) return [];
  return [{ text, names: stepsNamedIn(text.toLowerCase()).flatMap(({ names }) => names), done: false }];
}
