import { stepCalled } from "./profile";
import type { Rule } from "./sign";

export const wordSigns: Rule<"words"> = (work, { steps }) =>
  work.names
    .flatMap((name) => stepCalled(name, steps) ?? [])
    .map((step) => ({ step, work, says: work.done ? "done" : "working" }));
