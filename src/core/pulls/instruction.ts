import type { PullRef } from "./reference";
import type { Need, NeedName } from "./state";

/** Fixed words only. What people wrote on the forge would reach the agent with the user's authority. */
const INSTRUCTIONS: Partial<Record<NeedName, string>> = {
  conflicts: "Resolve the merge conflicts in",
  "ci failed": "Fix the failing checks, and re-run any cancelled ones, in",
  "changes requested": "Read the review and make the requested changes in",
  "open threads": "Read and address the unresolved review threads in",
  behind: "Update the branch from its base in",
  draft: "Finish this draft and mark it ready for review:",
};

/** What to tell the agent, when the next move is its own. */
export function instructionFor({ name }: Need, { url }: PullRef): string | null {
  const words = INSTRUCTIONS[name];
  return words === undefined ? null : `${words} ${url}`;
}
