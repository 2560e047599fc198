import { isSettled, type StepStatus } from "../plan/plan";
import type { Tally } from "./viewModel";

export const tallyOf = (steps: readonly { status: StepStatus }[]): Tally => ({
  done: steps.filter(isSettled).length,
  total: steps.length,
});

export const fraction = ({ done, total }: Tally): string => `${done}/${total}`;

export const doneText = ({ done, total }: Tally): string => `${done} of ${total} done`;
