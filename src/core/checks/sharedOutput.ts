// Which summary is whose, when several calls of one tool print with nothing to mark where each one's output ends.
import type { Summary } from "./output";

type Summarise = (text: string) => Summary | null;

/** A line that tells of a pass or a failure. */
interface Verdict extends Summary {
  line: number;
}

function verdictsIn(lines: readonly string[], summarise: Summarise): Verdict[] {
  const own = lines.map(summarise);
  return own.flatMap((alone, line) => {
    // Some summaries take two lines.
    const summary = alone ?? (line > 0 && !own[line - 1] ? summarise(`${lines[line - 1]}\n${lines[line]}`) : null);
    return summary ? { ...summary, line } : [];
  });
}

/** Whether each verdict agrees with the one that is taken to end its call's output. */
const speakForAll = (ends: readonly Verdict[], verdicts: readonly Verdict[]): boolean =>
  verdicts.every(({ line, failed }) => failed === (ends.find((end) => end.line >= line) ?? ends.at(-1))?.failed);

/** For calls that all ran. Null unless the output has as many summaries as there are calls. */
export function summariesInOrder(calls: number, text: string, summarise: Summarise): (Summary | null)[] | null {
  const lines = text.split("\n");
  const verdicts = verdictsIn(lines, summarise);
  const totals = verdicts.filter(({ failed, failures }) => !failed || failures !== null);
  // One call may sum up in several lines, which agree unless each is of one package.
  const lastOfAlike = verdicts.some(({ isPartial }) => isPartial)
    ? []
    : verdicts.filter(({ failed }, index) => failed !== verdicts[index + 1]?.failed);
  const ends = [lastOfAlike, totals, verdicts].find((some) => some.length === calls && speakForAll(some, verdicts));
  if (ends === undefined) return null;
  const starts = [0, ...ends.slice(0, -1).map(({ line }) => line + 1)];
  return starts.map((start, index) => summarise(lines.slice(start, starts[index + 1]).join("\n")));
}

/** For calls joined by `&&`, of which one failed: those before it passed, and the rest never ran. */
export function summariesUntilFailure(calls: number, text: string, summarise: Summarise): (Summary | null)[] {
  const verdicts = verdictsIn(text.split("\n"), summarise);
  const passes = verdicts.filter(({ failed, isPartial }) => !failed && !isPartial);
  return [...passes.slice(0, calls - 1), summarise(text)];
}
