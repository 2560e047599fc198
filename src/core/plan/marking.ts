// Sets a step's status where the step stands, so that every other step, and the tool that wrote the plan, reads on.
import { applyEdits, type LineEdit, replaceLine } from "./edits";
import { parsePlan } from "./parse";
import type { Plan, Step, StepStatus } from "./plan";
import { STATUSES } from "./statuses";
import { splitSigns, WORD } from "./statusSigns";
import { STATUS_LINE } from "./withoutProgress";

const LEAD = /^[ \t]*(?:(?:[-*+]|\d+[.)])\s+)*(?:#{1,6}\s+)?/;
const BOX = /^([*_]*)\\?\[[ ~xX!/>-]\\?\](?!\()/;
/** What has to stay last on a line: closing hashes, a tag's end, or a hard break. */
const TAIL = /(?:(?<![ \t])[ \t]+#+|<\/\w+>|\\)?(?<![ \t])[ \t]*$/;
const OWN_WORD = new RegExp(String.raw`^\(${WORD}\) `);
const CELL_EDGE = /(?<!\\)\|/;
const TASK_NAME = new RegExp(
  String.raw`(<(?:name|title|what-built|decision|action)> *|\s(?:name|title)=")(?:\(${WORD}\) )?`,
  "i",
);
const STATUS_FIELD = /(?<=\bstatus["']?: {1,8}["']?)[\w-]+/i;
const TODO_STATUSES: Record<StepStatus, string> = {
  pending: "pending",
  active: "in_progress",
  done: "completed",
  blocked: "blocked",
  skipped: "cancelled",
};

/** One way to write a status. Null where it does not fit the step's shape. */
type Way = (step: Step, status: StepStatus, plan: Plan) => LineEdit | null;

const withoutSigns = (text: string): string => {
  const { status, rest } = splitSigns(text);
  return status === null ? text : rest;
};

/** A way that changes what follows the bullet or hashes on the step's first line. */
const onFirstLine =
  (change: (text: string, status: StepStatus, lead: string) => string | null): Way =>
  ({ line }, status, { lines }) => {
    const written = lines[line - 1] ?? "";
    const lead = LEAD.exec(written)?.[0] ?? "";
    const text = change(written.slice(lead.length), status, lead);
    return text === null ? null : replaceLine(line, lead + text);
  };

const worded = (text: string, status: StepStatus, before: RegExp): string =>
  withoutSigns(text).replace(before, ` (${STATUSES[status].label})$&`);

const todoField: Way = ({ line, endLine }, status, { lines, source }) => {
  if (source !== "front-matter todos") return null;
  const own = lines.slice(line - 1, endLine);
  const [index, word] = [own.findLastIndex((text) => STATUS_FIELD.test(text)), TODO_STATUSES[status]];
  if (index >= 0) return replaceLine(line + index, (own[index] ?? "").replace(STATUS_FIELD, word));
  const [first = ""] = own;
  const indent = " ".repeat(LEAD.exec(first)?.[0].length ?? 0);
  return { line, remove: own.length, insert: [...own, `${indent}status: ${word}`] };
};

const tableCell: Way = ({ line }, status, { lines }) => {
  const cells = (lines[line - 1] ?? "").split(CELL_EDGE);
  if (cells.length < 2) return null;
  const top = lines.findLastIndex((text, index) => index < line && !text.includes("|")) + 1;
  const column = (lines[top] ?? "").split(CELL_EDGE).findIndex((name) => STATUS_LINE.test(`${name.trim()}:`));
  if (cells[column] === undefined) return null;
  return replaceLine(line, cells.with(column, ` ${STATUSES[status].label} `).join("|"));
};

const taskName: Way = ({ line, endLine }, status, { lines }) => {
  const own = /^ *<task\b/i.test(lines[line - 1] ?? "") ? lines.slice(line - 1, endLine) : [];
  const index = own.findIndex((text) => TASK_NAME.test(text));
  const named = own[index]?.replace(TASK_NAME, `$1(${STATUSES[status].label}) `);
  return named === undefined ? null : replaceLine(line + index, named);
};

const movedMarker: Way = (step, status, plan) => {
  // Kiro would take `[~]` for queued.
  const marker = status === "active" && plan.isKiro ? "[-]" : STATUSES[status].marker;
  return onFirstLine((text) => {
    if (!BOX.test(text)) return null;
    // A box has no marker for a skip in Kiro, so a word stood for it.
    return text.replace(BOX, `$1${marker}`).replace(/ \(skipped\)$/, "");
  })(step, status, plan);
};

const newBox = onFirstLine((text, status, lead) =>
  BOX.test(text) || lead.trim() === "" || lead.includes("#")
    ? null
    : `${STATUSES[status].marker} ${withoutSigns(text)}`,
);

/** Unmarked headings get a word in place of a marker, since one marked heading would hide all the others. */
const wordAtEnd = onFirstLine((text, status) => worded(text.replace(BOX, "$1[ ]"), status, TAIL));

const wordInBold = onFirstLine((text, status) => worded(text, status, /[:.]?\*\*(?![\p{L}\p{N}`])(?<!^\*\*)/u));

/** The word goes first where it would change how the line's end reads, or where the line's signs are part of its title. */
const wordAtStart = onFirstLine((text, status) => `(${STATUSES[status].label}) ${text.replace(OWN_WORD, "")}`);

const WAYS: readonly Way[] = [todoField, taskName, movedMarker, tableCell, newBox, wordAtEnd, wordInBold, wordAtStart];

const readingOf = ({ title, steps }: Plan): string =>
  JSON.stringify([title, steps.map((step) => [step.label, step.title, step.status, step.items.length, step.pulls])]);

/**
 * Sets the status of the steps on some lines. A way counts only if the plan then reads as before in all else.
 * Null if some step has no such way.
 */
export function markSteps(plan: Plan, statuses: ReadonlyMap<number, StepStatus>): LineEdit[] | null {
  const text = plan.lines.join("\n");
  const wanted = (step: Step): StepStatus => statuses.get(step.line) ?? step.status;
  const changing = plan.steps.filter((step) => wanted(step) !== step.status);

  /** The edits for the first steps, and those of the first way that serves all of the next. */
  function withNext(edits: readonly LineEdit[], next: readonly Step[]): LineEdit[] | null {
    const marked = new Set(changing.slice(0, edits.length + next.length));
    const steps = plan.steps.map((step) => (marked.has(step) ? { ...step, status: wanted(step) } : step));
    const expected = readingOf({ ...plan, steps });
    for (const way of WAYS) {
      const all = [...edits, ...next.flatMap((step) => way(step, wanted(step), plan) ?? [])];
      if (all.length === marked.size && readingOf(parsePlan(applyEdits(text, all))) === expected) return all;
    }
    if (next.length < 2) return null;
    const half = next.length >> 1;
    const first = withNext(edits, next.slice(0, half));
    return first && withNext(first, next.slice(half));
  }

  return withNext([], changing);
}
