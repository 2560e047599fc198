import { clip } from "../text";
import * as cues from "./askCues";
import { type Sentence, sentencesOf } from "./sentences";
import type { Ask, Session } from "./session";

const LONGEST_QUOTE = 300;
const CLOSING_PARAGRAPHS = 2;

interface Context {
  next: Sentence | undefined;
  /** The work is done. */
  settled: boolean;
}

/** What a question's words make of it. The first row that fits decides. */
function needsAnswer(words: string, settled: boolean): boolean {
  const offers = cues.OFFER.test(words);
  const rows = [
    { fits: !offers && !cues.LEAVE.test(words), asks: true },
    { fits: cues.CHOICE.test(words), asks: true },
    { fits: settled && cues.EXTRA.test(words), asks: false },
    { fits: cues.GO_AHEAD.test(words), asks: true },
    { fits: cues.WRAP_UP.test(words), asks: false },
  ];
  return rows.find(({ fits }) => fits)?.asks ?? !(offers && settled);
}

const isQuestion = ({ words }: Sentence): boolean => /[?？]\)?$/.test(words);
const isClosing = ({ fromEnd, place }: Sentence): boolean => fromEnd < CLOSING_PARAGRAPHS && place !== "heading";

/** The first rule to find a sentence decides which one is quoted. */
const RULES: readonly ((sentence: Sentence, context: Context) => boolean)[] = [
  (sentence, { next, settled }) =>
    isClosing(sentence) &&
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
  const candidates = sentences
    .map((sentence, at) => ({ sentence, next: sentences[at + 1] }))
    .filter(({ sentence }) => !cues.OPTIONAL.test(sentence.words));
  for (const asks of RULES) {
    const ask = candidates.findLast(({ sentence, next }) => asks(sentence, { next, settled }));
    if (ask) return quote(ask.sentence, ask.next);
  }
  return null;
}

/** What the agent asked in its last words or, failing that, in an earlier turn that no person has answered. */
export function unansweredAsk({ turn, turnStartedAt, earlierAsk }: Session): Ask | null {
  if (turn.kind !== "replied") return earlierAsk;
  const sentence = askIn(turn.text);
  return sentence === null ? earlierAsk : { sentence, at: turn.at, turnStartedAt };
}
