import { isTest, spelled, stemOf } from "../../base/fileKinds";
import { baseName } from "../../base/paths";
import { type EvidenceState, hasEvidence, latestStep, type Rule } from "./evidence";
import { isNamedBy } from "./files";
import { guessOf } from "./guess";
import { likenesses, termsOf, withoutSuffix } from "./likeness";
import { type IndexedStep, isDue, isInFolder } from "./stepIndex";
import { fitsAmong } from "./writtenText";

const SAYS_NOTHING = /^(?:index|main|mod)\./;

/** Scores how surely a step means a file, from 4 for naming it down to 0. */
export function tiesTo(path: string): (step: IndexedStep) => number {
  const [base, stem, isOfTests] = [baseName(path), stemOf(path), isTest(path)];
  const term = withoutSuffix(stem);
  return ({ files, paths, purpose, title }) => {
    if (files.some((name) => isNamedBy(path, name))) return 4;
    if (files.some((name) => baseName(name) === base) && !SAYS_NOTHING.test(base)) return 3;
    if (paths.some((name) => isNamedBy(path, name))) return 2.5;
    if (isOfTests && purpose === "tests") return 2;
    if ((isOfTests && files.some((name) => stemOf(name) === stem)) || title.has(term)) return 1.5;
    return paths.some((name) => isInFolder(path, name)) ? 1 : 0;
  };
}

/** What announcing a step adds to its score. It decides between steps that name a file, and loses to the only one that does. */
const ANNOUNCED = 2.2;
/** The most that the agent's words before an edit can add. */
const LEAD = 2;
/** The most that the text of an edit can add. */
const WRITTEN = 1.5;
const LEAST_SCORE = 1;
const LINT_FIX = /\b(?:lint(?:er|ing)? (?:error|warning|issue|f)|unused import)/i;

/** Between equals, work stays where it is, or else goes to the first step that has had none. */
function tieBreak(step: IndexedStep, state: EvidenceState): number {
  if (step === latestStep(state) && state.evidence.at(-1)?.says !== "done") return 0.3;
  return hasEvidence(step, state) ? 0 : 0.2 - step.index / 1e4;
}

/** A step that names no file may well be meant to change the one that the step before it names. */
function inheritedTie(path: string, { index, files, purpose }: IndexedStep, steps: readonly IndexedStep[]): number {
  const before = files.length === 0 && purpose === "other" && steps.slice(0, index).findLast((one) => one.files.length);
  return before && before.files.length === 1 && isNamedBy(path, before.files[0] ?? "") ? 3.8 : 0;
}

/** The steps that an edit's path leaves to choose from: all that name its file or inherit it, or else all that name none. */
export function rivalsFor(path: string, steps: readonly IndexedStep[]): IndexedStep[] {
  const naming = steps.filter(
    (step) => step.files.some((name) => isNamedBy(path, name)) || inheritedTie(path, step, steps) > 0,
  );
  return naming.length > 0 ? naming : steps.filter((step) => step.files.length === 0 && isDue(step));
}

/** An edit serves the step that names its file. Its text and the agent's words decide between several, or for none. */
export const editEvidence: Rule<"edit"> = (work, state) => {
  const { steps, announced } = state;
  const path = spelled(work.path);
  const tieOf = tiesTo(path);
  const said = likenesses(termsOf(`${work.lead} ${baseName(work.path).replace(/\.\w+$/, "")}`), steps);
  const fits = fitsAmong(rivalsFor(path, steps), work, state);
  const [best] = steps
    .map((step) => {
      const tie = Math.max(tieOf(step), inheritedTie(path, step, steps));
      const words = Math.min(LEAD, (said[step.index] ?? 0) / (tie > 0 ? 1 : 2));
      return { step, score: tie + words + WRITTEN * (fits.get(step) ?? 0) + (step === announced ? ANNOUNCED : 0) };
    })
    .filter(({ score }) => score >= LEAST_SCORE)
    .map(({ step, score }) => ({ step, score: score + tieBreak(step, state) }))
    .sort((a, b) => b.score - a.score);
  if (best === undefined) return [];
  const { step } = best;
  const isBehind = step.index < (latestStep(state)?.index ?? 0) && step !== announced && hasEvidence(step, state);
  if (!isBehind || !(state.isLintFailing || LINT_FIX.test(work.lead))) return [{ step, work, says: "working" }];
  // A lint fix does not lead back to an earlier step.
  return guessOf(step, { ...state, report: null, leftOut: [], passedOver: [] }) === "done"
    ? [{ step, work, says: "done" }]
    : [];
};
