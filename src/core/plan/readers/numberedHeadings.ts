import { isStepWord, seriesWord, splitLabel } from "../label";
import type { Heading, Outline } from "../outline";
import { isProse, kindOf, kindWithin } from "../sections";
import { type FoundStep, groupsOf } from "./reader";

interface Member {
  heading: Heading;
  label: string;
  title: string;
  word: string;
}

const NOT_WORK = /^(?:option|alternative|approach|decision|risk|question|q|finding|appendix|example|scenario)$/;
const LEADING_EMOJI = /^(?:\p{Extended_Pictographic}|\ufe0f|\u200d| )+/u;
const saysStep = ({ word }: Member): boolean => isStepWord(word);

/** Of several series, the best is the first to satisfy a rule that the others do not; then the shallowest. */
const PREFERENCES: ((series: Member[]) => boolean)[] = [
  (series) => series.length > 1,
  (series) => series.some(saysStep),
  (series) => series.some(({ heading }) => kindWithin(heading.parent) === "work"),
];

function membersOf(heading: Heading): Member[] {
  const { label, title } = splitLabel(heading.text.replace(LEADING_EMOJI, ""));
  const member = { heading, label, title, word: seriesWord(label) };
  const section = kindWithin(heading.parent);
  // `Step 1` under `Overview` still means a step. Under `Verification` it is a step of the check.
  const inProse = saysStep(member) ? section === "checks" : isProse(section);
  return label === "" || inProse || NOT_WORK.test(member.word) ? [] : [member];
}

/** A series that opens with `1. Context` numbers the document's sections, and its prose is no step. */
function withoutProse(series: Member[]): Member[] {
  const [first] = series;
  const numbersSections = first?.word === "" && kindOf(first.heading) === "background";
  return numbersSections ? series.filter(({ heading }) => !isProse(kindOf(heading))) : series;
}

/** The best series of headings that share a depth and a word: `1.`, `2.` or `Step 1`, `Step 2`. */
export function numberedHeadings({ headings }: Outline): FoundStep[] {
  const candidates = groupsOf(headings.flatMap(membersOf), ({ heading, word }) => `${heading.depth} ${word}`)
    .map(withoutProse)
    .filter((series) => series.length > 1 || series.some((member) => saysStep(member) && member.heading.depth > 1))
    .sort((a, b) => (a[0]?.heading.depth ?? 0) - (b[0]?.heading.depth ?? 0));
  const [best = []] = PREFERENCES.reduce((left, rule) => (left.some(rule) ? left.filter(rule) : left), candidates);
  return best.map(({ heading: { line, endLine }, label, title }) => ({ line, endLine, label, title, status: null }));
}
