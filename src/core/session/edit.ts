export interface Replacement {
  from: string;
  to: string;
  all: boolean;
}

/** As in a unified diff: each line starts with a space, `+` or `-`. */
export interface Hunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  lines: string[];
}

/** What a transcript holds of one edit's text. */
export interface EditText {
  created: boolean;
  /** The whole text before and after it, where given. */
  before: string | null;
  after: string | null;
  replacements: Replacement[];
  hunks: Hunk[];
}

export const NO_TEXT: EditText = { created: false, before: null, after: null, replacements: [], hunks: [] };

export interface LineCount {
  added: number;
  removed: number;
}

/** What is kept of an edit without its text. */
export interface EditSize extends LineCount {
  created: boolean;
}

const linesIn = (text: string): string[] => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));

export function countOfHunks(hunks: readonly Hunk[]): LineCount {
  const count = (sign: string): number =>
    hunks.reduce((sum, { lines }) => sum + lines.filter((line) => line.startsWith(sign)).length, 0);
  return { added: count("+"), removed: count("-") };
}

/** The count ignores the lines' order, which saves a scan the cost of a diff. */
function countOfReplacement({ from, to }: Replacement): LineCount {
  const [olds, news] = [linesIn(from), linesIn(to)];
  const left = new Map<string, number>();
  for (const line of olds) left.set(line, (left.get(line) ?? 0) + 1);
  let kept = 0;
  for (const line of news) {
    const count = left.get(line) ?? 0;
    if (count > 0) kept++;
    left.set(line, count - 1);
  }
  return { added: news.length - kept, removed: olds.length - kept };
}

export function sizeOf({ created, before, after, replacements, hunks }: EditText): EditSize {
  if (hunks.length > 0) return { created, ...countOfHunks(hunks) };
  if (after !== null) return { created, ...countOfReplacement({ from: before ?? "", to: after, all: false }) };
  return { created, ...totalOf(replacements.map(countOfReplacement)) };
}

export const totalOf = (counts: readonly LineCount[]): LineCount => ({
  added: counts.reduce((sum, { added }) => sum + added, 0),
  removed: counts.reduce((sum, { removed }) => sum + removed, 0),
});
