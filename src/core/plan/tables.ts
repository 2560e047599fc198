import { plainText } from "./inline";
import { isStepWord } from "./label";
import type { Heading, TextLine } from "./outline";
import type { StepStatus } from "./plan";
import { readName, statusOpening } from "./statusSigns";
import { STATUS_LINE } from "./withoutProgress";

/** A row of a table that has a column of steps and one of statuses. */
export interface StepRow {
  line: number;
  section: Heading | null;
  /** The line of the table's header. */
  table: number;
  label: string;
  title: string;
  status: StepStatus | null;
}

const DELIMITER_ROW = /^[ \t|:]*-[-\s|:]*$/;
const COUNTER = /^#?(?:\d{1,3}(?:\.\d{1,3})*[a-z]?|[a-z])$/i;

const cellsOf = (row: string): string[] =>
  row
    .trim()
    .replace(/^\||\|$/g, "")
    .split(/(?<!\\)\|/);

function rowReader({ line: table, markdown }: TextLine): ((row: TextLine) => StepRow) | null {
  const columns = cellsOf(markdown).map(plainText);
  const step = columns.findIndex((name) => isStepWord(name.toLowerCase()));
  const state = columns.findIndex((name) => STATUS_LINE.test(`${name}:`));
  if (step < 0 || state < 0) return null;
  const named = columns.findIndex((name) => /^(?:name|title)$/i.test(name));
  const described = named < 0 ? columns.findIndex((_, index) => index > step && index !== state) : named;

  return ({ line, section, markdown }) => {
    const cells = cellsOf(markdown);
    const cell = (index: number): string => plainText(cells[index] ?? "");
    const name = readName(cell(step));
    const counter = (name.label ? [name.label] : [name.title, cell(0)]).find((text) => COUNTER.test(text));
    const label = counter ? `${columns[step]} ${counter.replace("#", "")}` : name.label;
    const title = name.title === "" || name.title === counter ? cell(described) : name.title;
    return { line, section, table, label, title, status: statusOpening(cell(state)) ?? name.status };
  };
}

/** `| 3 | Cache | Done |` under `| Phase | Name | Status |` is `Phase 3`. */
export function stepRows(prose: readonly TextLine[]): StepRow[] {
  const rows: StepRow[] = [];
  let read: ReturnType<typeof rowReader> = null;
  for (const [index, one] of prose.entries()) {
    const above = prose[index - 1];
    if (!one.markdown.includes("|") || above?.section !== one.section) read = null;
    else if (DELIMITER_ROW.test(one.markdown)) {
      if (rows.at(-1)?.line === above.line) rows.pop();
      read = rowReader(above);
    } else if (read) rows.push(read(one));
  }
  return rows;
}
