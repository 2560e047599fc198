import { join } from "node:path";
import { isWithin, pathKey } from "../core/paths";
import type { TrackedPlan } from "../core/progress/tracked";
import { knownPull } from "../core/pulls/reference";
import { stateOf } from "../core/view/snapshot";
import type { KnownPlans } from "./editor";
import type { Spotlight } from "./spotlight";

/** What the editor's surfaces may know of the tracked plans. */
export function plansForEditor(spotlight: Spotlight): KnownPlans {
  const planAt = (path: string): TrackedPlan | undefined =>
    spotlight.snapshot.plans.find((plan) => plan.onDisk && pathKey(plan.path ?? "") === pathKey(path));
  return {
    onDidChange: spotlight.onDidChange,
    isPlan(path) {
      const { search } = spotlight.snapshot;
      const isClaudeCodes = search?.configDirs.some((configDir) => isWithin(path, join(configDir.path, "plans")));
      return isClaudeCodes || planAt(path) !== undefined;
    },
    shownPlanPath: () => (spotlight.focus.plan?.onDisk ? spotlight.focus.plan.path : null),
    pullState(path, mention) {
      const pull = knownPull(mention, planAt(path)?.pulls.map((entry) => entry.pull) ?? []);
      return pull && stateOf(spotlight.snapshot, pull);
    },
  };
}
