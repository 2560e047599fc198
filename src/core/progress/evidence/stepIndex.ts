// What each step of a plan names, which is all that work can be matched with.

import { memoizeByObject } from "../../base/memoize";
import { ordinalOf, seriesWord } from "../../plan/label";
import type { Plan, Step } from "../../plan/plan";
import { isFileName, isNamedBy, pathsIn } from "./files";
import { termsOf, type Wording } from "./likeness";

export interface IndexedStep extends Wording {
  step: Step;
  /** Its place among the steps. */
  index: number;
  text: string;
  /** The files that it sets out to change. */
  files: string[];
  /** Whether it plainly says to change one of them, and does not just mention it. */
  ordersChange: boolean;
  /** One of them is to be a new file. */
  createsFile: boolean;
  /** Every path in it: also folders, examples to follow, and those in its code. */
  paths: string[];
  /** Its code spans and lines of code, among which are the commands that it names. */
  snippets: string[];
  /** All of its boxes are ticked, but for checks that are the user's to make. */
  awaitsManualChecks: boolean;
  purpose: "tests" | "checks" | "other";
}

const FILE_LINE =
  /^[\s>*_+-]*(?:(?:new |test )?files?|modify|create|edit|path)\b[^:`]{0,20}:|^[\s*_]*`[^`]+`[\s*_:]*$/i;
/** What follows these words is an example to follow, or a file to leave alone. */
const REFERENCE =
  /\b(?:see|like|as in|same as|similar to|patterns?|reus\w+|from|mirror\w*|follow\w*|match\w*|e\.g\.|existing|already|via|imports?|used (?:by|in))\b.*/is;
const UNCHANGED = /\b(?:no (?:\w+ )?changes?|unchanged|(?:do not|don't) (?:touch|change|modify)|optional|if needed)\b/i;
const NEEDS_NO_CHANGE = /^\W*no (?:\w+ )?changes? (?:needed|required)/i;
const BACKGROUND = /^(?:references?|examples?|notes?|background|future)\b/i;
/** The program may well be what writes these, unless a line tells the agent to. */
const DATA_FILE = /\.(?:json|md|txt|csv)$/;
const ORDER =
  /^[\s>*_+\d.)-]*(?:(?:\[.\] )?(?:add|change|create|delete|document|edit|modify|move|remove|update|write|in)\b|`[^`]+`[\s*_]*(?:[:—–(-]|$))/i;
const CREATES = /\b(?:create|new (?:\w+ )?file)\b|[(*]new\b|作成|新規|创建|新建/i;
const MANUAL = /^[\s#>*_+-]*(?:\[ \] [*_]*)?manual/i;
const DEEPEST_PATH = 32;
const TESTS = /\b(?:tests?|testing|specs?|coverage)\b/i;
const CHECKS =
  /^(?:final |manual )?(?:verif|validat|(?:(?:review|investigate)\b|read \S+\.\w)(?!.* and )|run\b|check\b|lint\b|build (?:and|&)|confirm)/i;

/** A step that may rightly come to no change. */
export const isAside = (title: string): boolean => UNCHANGED.test(title) || BACKGROUND.test(title);

/** A step that has to be worked on before the plan can end. */
export const isDue = ({ purpose, step }: IndexedStep): boolean => purpose !== "checks" && !isAside(step.title);

/** A step's lines, without the fences around its code. */
function splitCode({ line, endLine }: Step, { lines, fences }: Plan): { prose: string[]; code: string[] } {
  const own = fences.filter((fence) => line <= fence.line && fence.line <= endLine);
  const proseStarts = [line - 1, ...own.map((fence) => fence.endLine)];
  return {
    prose: proseStarts.flatMap((start, index) => lines.slice(start, (own[index]?.line ?? endLine + 1) - 1)),
    code: own.flatMap((fence) => lines.slice(fence.line, fence.lastCodeLine)),
  };
}

function filesIn(lines: readonly string[]): string[] {
  const names = [...new Set(lines.flatMap(pathsIn).filter(isFileName))];
  const ends = new Set(
    names.flatMap((name) => [...name.matchAll(/\//g)].slice(-DEEPEST_PATH).map(({ index }) => name.slice(index + 1))),
  );
  return names.filter((name) => !ends.has(name));
}

/** Lists the files in a step's title and on its `File:` lines or, without any, those in its text. */
function filesToChange({ title }: Step, prose: readonly string[]): string[] {
  if (isAside(title) || prose.some((line) => NEEDS_NO_CHANGE.test(line))) return [];
  const meant = prose.filter((line) => !UNCHANGED.test(line));
  const headed = filesIn([title.replace(/ from .*/, ""), ...meant.filter((line) => FILE_LINE.test(line))]);
  if (headed.length > 0) return headed;
  const ordered = new Set(filesIn(meant.filter((line) => ORDER.test(line))));
  return filesIn(meant.map((line) => line.replace(REFERENCE, ""))).filter(
    (name) => !DATA_FILE.test(name) || ordered.has(name),
  );
}

function awaitsManualChecks({ line, items }: Step, { lines }: Plan): boolean {
  const open = items.find(({ checked }) => !checked);
  if (open === undefined || !items.some(({ checked }) => checked)) return false;
  return lines.slice(line, open.line).some((text) => MANUAL.test(text));
}

function indexStep(step: Step, index: number, plan: Plan): IndexedStep {
  const all = plan.lines.slice(step.line - 1, step.endLine).join("\n");
  const { prose, code } = splitCode(step, plan);
  const spans = prose.flatMap((line) => line.match(/(?<=`)[^`\s][^`]*(?=`)/g) ?? []);
  const files = filesToChange(step, prose);
  const orders = [step.title, ...prose.filter((line) => FILE_LINE.test(line) || ORDER.test(line))];
  return {
    step,
    index,
    text: all,
    title: termsOf(step.title),
    body: termsOf(all),
    files,
    ordersChange: filesIn(orders).some((name) => files.includes(name)),
    createsFile: filesIn(prose.filter((line) => CREATES.test(line))).some((name) => files.includes(name)),
    paths: [...new Set(pathsIn(all))],
    snippets: [...spans, ...code].map((snippet) => snippet.trim().replace(/^\$ /, "")),
    awaitsManualChecks: awaitsManualChecks(step, plan),
    purpose: CHECKS.test(step.title) ? "checks" : TESTS.test(step.title) ? "tests" : "other",
  };
}

export const indexSteps = memoizeByObject((plan: Plan): IndexedStep[] =>
  plan.steps.map((step, index) => indexStep(step, index, plan)),
);

const pathsOf = memoizeByObject(({ lines }: Plan): string[] => [...new Set(pathsIn(lines.join("\n")))]);

export const isInFolder = (path: string, name: string): boolean =>
  name.includes("/") && `/${path}`.includes(`/${name.replace(/\/?$/, "/")}`);

/** Whether the plan names the file or its folder anywhere, also outside its steps. */
export const isForeseen = (path: string, plan: Plan): boolean =>
  pathsOf(plan).some((name) => isNamedBy(path, name) || isInFolder(path, name));

const ANY_SERIES = /^(?:step|phase|part|change|fix|item)$/;

/** The step that the agent means by `step 3` or `wp 2`. Its own tasks have numbers too, so `task 3` must be a label. */
export function stepCalled(name: string, steps: readonly IndexedStep[]): IndexedStep | undefined {
  const compact = (text: string): string =>
    text
      .toLowerCase()
      .replace(/work package/, "wp")
      .replace(/[ #-]/g, "");
  const [, noun = "", number = ""] = /^(.*) (\S+)$/.exec(name) ?? [];
  const labelled = steps.find(({ step }) => compact(step.label) === compact(name));
  if (labelled !== undefined || !ANY_SERIES.test(noun)) return labelled;
  const fitting = steps.filter(({ step: { label }, index }) => {
    if (label === "") return noun === "step" && String(index + 1) === number;
    return seriesWord(label) === ""
      ? compact(label) === number
      : noun === "step" && String(ordinalOf(label)) === number;
  });
  return fitting.length === 1 ? fitting[0] : undefined;
}
