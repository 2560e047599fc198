import { splitLabel } from "./label";
import type { StepStatus } from "./plan";
import { STATUSES } from "./statuses";

/** The first that matches wins, so that `✅ Skipped` is skipped. */
const SIGNS = (["skipped", "blocked", "active", "done", "pending"] as const).map((status) => ({
  status,
  ...STATUSES[status],
}));
export const EMOJI = `[${SIGNS.map(({ emoji }) => emoji).join("")}]\\ufe0f?`;
export const WORD = `(?:${SIGNS.map(({ words }) => words).join("|")})`;
/** A date, a pull request or a reason. `(complete rewrite)` and `(blocked by step 2)` tell no status. */
const REMARK = String.raw`(?: ?[,:;–—(#] ?| - | (?=\d|(?:in|on|via) ))`;
/** `Show a ✓ icon` is not done. */
const TICK_IN_SENTENCE = String.raw`(?<=\p{L} ?["“]?)[✅✔✓☑]\ufe0f?["”]? ?(?!${WORD})\p{L}`;

/** A word is a sign only when it is set apart from the title: `Mark orders as done` has none. */
const SIGN = new RegExp(
  [
    String.raw`[(\[（【](?:${EMOJI} ?)?${WORD}(?: ?${EMOJI})?(?:${REMARK}[^()\[\]（）]*)?[)\]）】]`,
    `(?:(?: [-–—]+ |—)(?:${EMOJI} ?)?|${EMOJI} ?)${WORD}(?: ?${EMOJI})?(?: ?\\([^()]*\\)|(?<!^.{0,16})${REMARK}.*)?$`,
    `^(?:${EMOJI} ?)?(?!todo)${WORD}(?::| [-–—]) `,
    `(?: [-–—]+ ?(?=${EMOJI}$))?(?!${TICK_IN_SENTENCE})${EMOJI}(?: ?${WORD}(?= ?:))?`,
  ].join("|"),
  "giu",
);
/** `SIGN` takes tens of milliseconds to compile, and most plans have no use for it. */
const MAY_HAVE_SIGN = new RegExp(`${EMOJI}|${WORD}`, "iu");
/** Capitals set a word apart too, unless the title is all capitals or leads up to it: `Set it to DONE`. */
const SHOUTED =
  /(?<!\b(?:to|as|is|are|be|of|on|for|from|when|if|until|and|or|a|the|not|status|state)|[,=>→/]) (?:DONE|COMPLETED?|SKIPPED|IN PROGRESS)$(?<=\p{Ll}.*)/u;
/** Conductor names the commit that ended a phase. */
const CHECKPOINT = /\[checkpoint: ?[\da-f]{4,40}\]/i;
const DECORATION = /^(?:\p{Extended_Pictographic}|\ufe0f|\u200d| )+/u;
const KEYCAP = /^(\d)\ufe0f?\u20e3 ?/;
const STRUCK = /^(?:\[.\] )?[^~]{0,16}~~[^~]+~~[*_]*(?:$|\s*[^\s\p{Ll}`])/u;
const OPENING = new RegExp(`^(?:${EMOJI}|${WORD}(?!\\p{L}))`, "iu");
const MATCHERS = SIGNS.map(({ status, emoji, words }) => ({
  status,
  pattern: new RegExp(`[${emoji}]|${words}`, "iu"),
}));

const statusOf = (signs: string): StepStatus | null =>
  MATCHERS.find(({ pattern }) => pattern.test(signs))?.status ?? null;

/** The status that a value opens with, as in `Done, see #41`. */
export const statusOpening = (value: string): StepStatus | null =>
  statusOf(OPENING.exec(value.replace(DECORATION, ""))?.[0] ?? OPENING.exec(value)?.[0] ?? "");

/** `(pending, blocked, done)` and `(pending, running, failed)` name states, and are in none. */
function listsStates(sign: string): boolean {
  const names = sign.replace(/^[^\p{L}]+|[)\]）】]$/gu, "").split(/, ?(?:and |or )?/);
  if (!names.every((name) => /^(?:in |not )?[\p{L}_-]+$/iu.test(name))) return false;
  const statuses = new Set(names.map(statusOpening).filter((status) => status !== null));
  return statuses.size > 1 || (names.length > 2 && statusOpening(names[0] ?? "") !== "done");
}

/** Takes the status signs out of a plain text. Its `markdown` shows whether it is struck through. */
export function splitSigns(text: string, markdown = ""): { status: StepStatus | null; rest: string } {
  const found = MAY_HAVE_SIGN.test(text) ? text.match(SIGN)?.filter((sign) => !listsStates(sign)) : null;
  const signs = [...(found ?? []), ...(SHOUTED.exec(text) ?? [])];
  const bare = (found ? text.replace(SIGN, (sign) => (listsStates(sign) ? sign : " ")) : text)
    .replace(CHECKPOINT, "")
    .trimEnd()
    .replace(SHOUTED, "")
    .replace(DECORATION, "")
    .replace(KEYCAP, "$1. ");
  const status = (signs.length > 0 ? statusOf(signs.join(" ")) : null) ?? (STRUCK.test(markdown) ? "done" : null);
  return { status, rest: bare.replace(/ +/g, " ").trim() };
}

/** A heading's label, its title without status signs, and the status that those give. */
export function readName(text: string, markdown = ""): { label: string; title: string; status: StepStatus | null } {
  const { status, rest } = splitSigns(text, markdown);
  return { ...splitLabel(rest), status };
}
