import { BLOCKED, CHOICE, EXTRA, FINISHED, GO_AHEAD, OPTIONAL, OWN_WAIT, PROPOSAL, REQUEST } from "./askCues";
import { type Sentence, sentencesOf } from "./sentences";

const LONGEST_QUOTE = 300;

interface Turn {
  /** It reports work as done, or as going on by itself. */
  settled: boolean;
  waitsOnItself: boolean;
}

interface Rule {
  /** How many paragraphs from the end the rule looks at. */
  reach: number;
  asks: (sentence: Sentence, turn: Turn) => boolean;
}

const isQuestion = ({ words, place }: Sentence): boolean => place !== "heading" && /[?？]\)?$/.test(words);

function needsAnswer({ words }: Sentence, { settled }: Turn): boolean {
  if (!PROPOSAL.test(words) || CHOICE.test(words)) return true;
  return GO_AHEAD.test(words) || !(settled || EXTRA.test(words));
}

/** The first rule to find a sentence decides which one is quoted. */
const RULES: readonly Rule[] = [
  { reach: 2, asks: (sentence, turn) => isQuestion(sentence) && needsAnswer(sentence, turn) },
  { reach: 2, asks: ({ words, place }, turn) => place !== "heading" && !turn.waitsOnItself && REQUEST.test(words) },
  { reach: Number.POSITIVE_INFINITY, asks: ({ words }) => BLOCKED.test(words) },
];

export function askIn(message: string, { background }: { background: boolean }): string | null {
  const sentences = sentencesOf(message);
  const says = (cue: RegExp): boolean => sentences.some(({ words }) => cue.test(words));
  const turn = { settled: background || says(FINISHED), waitsOnItself: background && says(OWN_WAIT) };
  const candidates = sentences.filter(({ words }) => !OPTIONAL.test(words)).reverse();
  for (const { reach, asks } of RULES) {
    const ask = candidates.find((sentence) => sentence.fromEnd < reach && asks(sentence, turn));
    if (ask) return ask.text.slice(0, LONGEST_QUOTE);
  }
  return null;
}
