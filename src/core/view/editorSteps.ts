// A document's steps with the statuses that the panel shows. The document may be ahead of the file, or behind it.
import { currentStep, type Step } from "../plan/plan";
import { identify } from "../progress/stepIdentity";
import type { TrackedPlan } from "../progress/tracked";

export interface EditorStep extends Step {
  /** Who gave the status. */
  by: "plan" | "evidence" | "correction";
}

export interface EditorSteps {
  steps: EditorStep[];
  current: EditorStep | undefined;
}

export function editorSteps(written: readonly Step[], plan: TrackedPlan | undefined): EditorSteps {
  const tracked = new Map(plan?.steps.map((step) => [step.id, step]));
  const identified = identify(written, plan?.steps ?? []);
  const steps = identified.map((step): EditorStep & { id: string } => {
    const known = tracked.get(step.id);
    // A status that was typed since the last save is the later word.
    if (known?.writtenStatus !== step.status || known.status === step.status) return { ...step, by: "plan" };
    return { ...step, status: known.status, by: known.basis === "guessed" ? "evidence" : "correction" };
  });
  const isMarkedSince = identified.some(({ id, status }) => (tracked.get(id)?.writtenStatus ?? "pending") !== status);
  if (plan === undefined || isMarkedSince) return { steps, current: currentStep(steps) };
  if (plan.finished) return { steps, current: undefined };
  const currentId = plan.steps.find(({ line }) => line === plan.current)?.id;
  return { steps, current: steps.find(({ id }) => id === currentId) ?? currentStep(steps) };
}
