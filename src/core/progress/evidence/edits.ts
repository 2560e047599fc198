import { baseName } from "../../paths";
import { isNamedBy, isTest, spelled, stemOf } from "./files";
import { likenesses, root, termsOf } from "./likeness";
import { isInFolder, type Profile } from "./profile";
import { hasSign, latestStep, type Position, type Rule } from "./sign";

/** How surely a step means a file. The first that holds counts. */
const TIES: [weight: number, holds: (path: string, step: Profile) => boolean][] = [
  [4, (path, { files }) => files.some((name) => isNamedBy(path, name))],
  [
    3,
    (path, { files }) =>
      files.some((name) => baseName(name) === baseName(path) && !/^(?:index|main|mod)\./.test(baseName(name))),
  ],
  [2.5, (path, { paths }) => paths.some((name) => isNamedBy(path, name))],
  [2, (path, { purpose }) => purpose === "tests" && isTest(path)],
  [1.5, (path, { files }) => isTest(path) && files.some((name) => stemOf(name) === stemOf(path))],
  [1.5, (path, { title }) => title.has(root(stemOf(path)))],
  [1, (path, { paths }) => paths.some((name) => isInFolder(path, name))],
];
/** Below a file that one step alone names, and above the difference between two steps that both name it. */
const ANNOUNCED = 2.2;
/** The most that the agent's words before an edit can add. */
const LEAD = 2;
const ENOUGH = 1;

export const tieOf = (path: string, step: Profile): number => TIES.find(([, holds]) => holds(path, step))?.[0] ?? 0;

/** Between equals, work stays where it is, or else goes to the first step that has had none. */
function habit(step: Profile, position: Position): number {
  if (step === latestStep(position) && position.signs.at(-1)?.says !== "done") return 0.3;
  return hasSign(step, position) ? 0 : 0.2 - step.index / 1e4;
}

/** A step that names no file may well be meant to change the one that the step before it names. */
function inheritedTie(path: string, { index, files, purpose }: Profile, steps: readonly Profile[]): number {
  const before = files.length === 0 && purpose === "other" && steps.slice(0, index).findLast((one) => one.files.length);
  return before && before.files.length === 1 && isNamedBy(path, before.files[0] ?? "") ? 3.8 : 0;
}

/** An edit serves the step that names its file. What the agent announced and said decides between several, or for none. */
export const editSigns: Rule<"edit"> = (work, position) => {
  const { steps, announced } = position;
  const path = spelled(work.path);
  const said = likenesses(termsOf(`${work.lead} ${baseName(work.path).replace(/\.\w+$/, "")}`), steps);
  const [best] = steps
    .map((step) => {
      const tie = Math.max(tieOf(path, step), inheritedTie(path, step, steps));
      const words = Math.min(LEAD, (said[step.index] ?? 0) / (tie > 0 ? 1 : 2));
      return { step, score: tie + words + (step === announced ? ANNOUNCED : 0) };
    })
    .filter(({ score }) => score >= ENOUGH)
    .map(({ step, score }) => ({ step, score: score + habit(step, position) }))
    .sort((a, b) => b.score - a.score);
  return best ? [{ step: best.step, work, says: "working" }] : [];
};
