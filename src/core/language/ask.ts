import { clip } from "../base/text";
import * as cues from "./askCues";
import { type Sentence, sentencesOf } from "./sentences";

const LONGEST_QUOTE = 300;
const CLOSING_PARAGRAPHS = 2;

interface Context {
  next: Sentence | undefined;
  /** The work is done. */
  settled: boolean;
  /** Further on, the agent reports work or a choice of its own. */
  movedOn: boolean;
}

/** What a question's words make of it. The first row that fits decides. */
function needsAnswer(words: string, settled: boolean): boolean {
  const offers = cues.OFFER.test(words);
  // What is proposed first sets the tone of the alternatives.
  const [first = ""] = words.split(/,? or /);
  const rows = [
    { fits: !offers && !cues.LEAVE.test(words), asks: true },
    { fits: (offers || settled) && cues.EXTRA.test(first), asks: false },
    { fits: offers && settled && cues.WRAP_UP.test(first), asks: false },
    { fits: cues.CHOICE.test(words), asks: true },
    { fits: offers && cues.UNSPECIFIED.test(first), asks: false },
    { fits: cues.GO_AHEAD.test(words), asks: true },
    { fits: cues.WRAP_UP.test(words), asks: false },
  ];
  return rows.find(({ fits }) => fits)?.asks ?? !(offers && settled);
}

/** One that leads into a list ends in a colon. */
const isQuestion = ({ words }: Sentence): boolean =>
  /[?？]\)?$|^(?:want me to|would you like|do you want|sh(?:all|ould) i) .*:$/.test(words);
const isClosing = ({ fromEnd, place }: Sentence): boolean => fromEnd < CLOSING_PARAGRAPHS && place !== "heading";

/** The first rule to find a sentence decides which one is quoted. */
const RULES: readonly ((sentence: Sentence, context: Context) => boolean)[] = [
  (sentence, { next, settled, movedOn }) =>
    (isClosing(sentence) || (!movedOn && cues.EITHER_OR.test(sentence.words))) &&
    isQuestion(sentence) &&
    !(next?.place !== "list" && cues.OWN_ANSWER.test(next?.words ?? "")) &&
    needsAnswer(sentence.words, settled),
  (sentence) => isClosing(sentence) && !isQuestion(sentence) && cues.REQUEST.test(sentence.words),
  (sentence) => !isQuestion(sentence) && cues.BLOCKED.test(sentence.words),
];

/** A lead-in such as "Action needed:" says little without what follows it. */
function quote({ text, place }: Sentence, next: Sentence | undefined): string {
  const leadsIn = next !== undefined && (place === "heading" || text.endsWith(":"));
  return clip(leadsIn ? `${text.replace(/:$/, "")}: ${next.text}` : text, LONGEST_QUOTE);
}

/** The sentence by which a turn's last message asks for the user, as plain text. */
export function askIn(message: string): string | null {
  const sentences = sentencesOf(message);
  const settled = sentences.some(({ words }) => cues.FINISHED.test(words));
  const lastReport = sentences.findLastIndex(({ words }) => cues.FINISHED.test(words) || cues.DECIDED.test(words));
  const candidates = sentences
    .map((sentence, at) => ({ sentence, next: sentences[at + 1], movedOn: at < lastReport }))
    .filter(({ sentence }) => !cues.OPTIONAL.test(sentence.words));
  for (const asks of RULES) {
    const ask = candidates.findLast(({ sentence, ...context }) => asks(sentence, { ...context, settled }));
    if (ask) return quote(ask.sentence, ask.next);
  }
  return null;
}
