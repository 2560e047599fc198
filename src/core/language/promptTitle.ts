// Makes a title of a prompt.

import { baseName } from "../base/paths";
import { excerpt } from "../base/secrets";
import { clip, oneLine, withoutLeadingBlocks, wordsOf } from "../base/text";

export const TITLE_LIMIT = 80;
const PROMPT_READ = 6 * TITLE_LIMIT;
const LONG_PATH = 30;

/** Words of assent, politeness and grammar, which ask for nothing by themselves. */
const EMPTY_WORDS = new Set(
  `yes yep yeah no nope ok okay sure thanks thank please pls hi hello hey alright so good great nice looks lgtm done now again
  a an the this that these those it its them all both everything my our your i we you me us can could would will let lets
  and or then also to of for in on at with up is are was be do does did go ahead keep going continue proceed resume retry try
  sounds fine perfect approved agreed option next plan implement`.split(/\s+/),
);

/** Words that fit any session: the routine of git and of checks. */
const ROUTINE_WORDS = new Set(
  `commit commits push pull merge rebase pr mr branch change changes create open make new run fix review check take look
  test tests unit lint build ci failing fails failed issue issues error errors implementation untitled
  git status diff what from where left off message`.split(/\s+/),
);

const fullWordsOf = (text: string): string[] =>
  wordsOf(text).filter((word) => word.length > 1 && !/^\d{1,2}$/.test(word) && !EMPTY_WORDS.has(word));

export const saysSomething = (text: string): boolean => fullWordsOf(text).some((word) => !ROUTINE_WORDS.has(word));

/** No word list has every language, so a prompt this short may be a "yes" as well. "Fix the tests" has eleven letters. */
const BARE_LETTERS = 10;
/** A script that says more with each letter takes more bytes of UTF-8 for each. */
const BARE_BYTES = 18;

/** Whether a prompt only answers what the agent said before, as "yes" and "go on" do. A slash command never does. */
export function onlyAnswers(prompt: string, saidBefore: string): boolean {
  const words = fullWordsOf(prompt);
  const letters = words.join("");
  if (prompt.startsWith("/") || words.some((word) => ROUTINE_WORDS.has(word))) return false;
  const isShort = letters.length <= BARE_LETTERS && new TextEncoder().encode(letters).length <= BARE_BYTES;
  return isShort && (words.length === 0 || wordsOf(prompt).length === 1 || /[?？]/.test(saidBefore));
}

const OPENING_TAG = /^<([a-z][\w-]*)>/i;
const COURTESIES =
  /^(?:(?:(?:ok|okay|alright|hi|hey|so|now|please|pls|(?:can|could|would) you|i (?:want|need|would like) you to|i'd like you to),?) )+/i;

/** An app that drives Claude Code puts its own instructions first, between tags. */
export const ownWordsOf = (prompt: string): string => withoutLeadingBlocks(prompt, OPENING_TAG);

/** The end of a long path tells more than its start, and a command's name more than its plugin's. */
function shortened(word: string): string {
  if (/^@?(?:[~.]*\/|[a-z]:\\|[\w-]+\/)/i.test(word) && word.length > LONG_PATH && word.split(/[\\/]/).length > 3)
    return baseName(word);
  return word.replace(/^\/[\w-]+:(?=\w)/, "/");
}

/** From its first sentence that says something. Empty for a prompt that could be any session's, as "commit this" could. */
export function promptTitle(prompt: string): string {
  const start = oneLine(excerpt(ownWordsOf(prompt), PROMPT_READ));
  const sentences = start
    .split(" ")
    .map(shortened)
    .join(" ")
    .split(/(?<=[.?!]) /);
  const first = sentences.findIndex(saysSomething);
  return first === -1 ? "" : clip(sentences.slice(first).join(" ").replace(COURTESIES, ""), TITLE_LIMIT);
}

export const planHeading = (plan: string): string => /^# (.*)/m.exec(excerpt(plan, PROMPT_READ))?.[1] ?? "";
