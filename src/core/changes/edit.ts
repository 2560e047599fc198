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

export interface LineCount {
  added: number;
  removed: number;
}

const linesIn = (text: string): number => (text === "" ? 0 : text.replace(/\n$/, "").split("\n").length);

export function lineCountOf({ created, after, hunks }: EditText): LineCount {
  if (created) return { added: linesIn(after ?? ""), removed: 0 };
  const count = (sign: string): number =>
    hunks.reduce((sum, { lines }) => sum + lines.filter((line) => line.startsWith(sign)).length, 0);
  return { added: count("+"), removed: count("-") };
}

export const totalOf = (counts: readonly LineCount[]): LineCount => ({
  added: counts.reduce((sum, { added }) => sum + added, 0),
  removed: counts.reduce((sum, { removed }) => sum + removed, 0),
});
