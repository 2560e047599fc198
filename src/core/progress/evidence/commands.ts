import { memoizeByObject } from "../../base/memoize";
import { checkCallOf } from "../../checks/checkCall";
import type { WorkOf } from "../../session/work";
import { type SimpleCommand, simpleCommandsIn } from "../../shell";
import { lineOf, onlyLooks, targetsOf } from "../../shell/commandKinds";
import { type EvidenceState, hasEvidence, latestStep, type Rule } from "./evidence";
import { isNamedBy, pathsIn } from "./files";
import type { IndexedStep } from "./stepIndex";

/** The paths that a command moves, removes or writes to. */
export const pathsChangedBy = ({ text, shell, failed }: WorkOf<"command">): string[] =>
  failed ? [] : simpleCommandsIn(text, shell).flatMap(targetsOf).flatMap(pathsIn);

/** A command line ends in a space, so that `npm test` is no start of `npm tests`. */
const spacedLine = (command: SimpleCommand): string => `${lineOf(command)} `;

const MAY_BE_COMMAND = /^[\w./=-]+ /;

const commandsOf = memoizeByObject(({ snippets }: IndexedStep): string[] =>
  snippets
    .filter((snippet) => MAY_BE_COMMAND.test(snippet))
    .flatMap((snippet) => simpleCommandsIn(snippet, "bash"))
    .filter(({ words }) => words.length > 1)
    .map(spacedLine),
);

const isCheck = memoizeByObject(({ words }: SimpleCommand): boolean => checkCallOf(words) !== null);

const namesCommand = (step: IndexedStep, run: string): boolean =>
  commandsOf(step).some((command) => run.startsWith(command));

/** Checks and formatters run all along, so they start a step only when its turn has come. */
const hasItsTurnCome = (step: IndexedStep, state: EvidenceState): boolean =>
  step.files.length === 0 &&
  (state.announced ?? step) === step &&
  state.steps.slice(0, step.index).every((before) => hasEvidence(before, state));

/** A command serves the step that names it, or that names a file which it changes. */
export const commandEvidence: Rule<"command"> = (work, state) => {
  const parts = simpleCommandsIn(work.text, work.shell)
    .filter((part) => !onlyLooks(part))
    .map((part) => ({ run: spacedLine(part), isCheck: isCheck(part) }));
  const paths = pathsChangedBy(work);
  const latest = latestStep(state);
  const served = state.steps.filter(
    (step) =>
      step.files.some((name) => paths.some((path) => isNamedBy(path, name))) ||
      parts.some(({ run, isCheck }) =>
        isCheck
          ? (namesCommand(step, run) || step.purpose === "checks") && (step === latest || hasItsTurnCome(step, state))
          : namesCommand(step, run),
      ),
  );
  const step = served.find((one) => one === latest) ?? served.find((one) => !hasEvidence(one, state)) ?? served[0];
  if (step === undefined) return [];
  const isAllOfIt = !work.failed && step.files.length === 0 && step.purpose === "other";
  return [{ step, work, says: isAllOfIt ? "ready" : "working" }];
};
