import { recentPlanFiles } from "../../agents/claude/configDir";
import { parsePlan } from "../../core/plan/parse";
import { fail } from "../../system/errors";
import { readPlanFile } from "../../system/planFile";

/** Each is parsed for its title while the picker waits. */
const MOST = { repository: 200, claudeCode: 50 };

/** A plan file that could be tracked by hand. */
export interface Candidate {
  path: string;
  title: string;
  changedAt: number;
}

function readNewestFirst(paths: readonly string[]): { path: string; text: string; changedAt: number }[] {
  return paths
    .map((path) => ({ path, ...readPlanFile(path) }))
    .filter((file) => file.kind === "read")
    .sort((a, b) => b.changedAt - a.changedAt);
}

/** The repository's plans and then Claude Code's, each the newest first. */
export function candidatesOf(configDir: string, repositoryPlans: readonly string[]): Candidate[] {
  const inRepository = new Set(repositoryPlans);
  const recent = recentPlanFiles(configDir, fail).slice(0, MOST.claudeCode);
  const elsewhere = recent.filter((path) => !inRepository.has(path));
  return [...readNewestFirst([...inRepository]).slice(0, MOST.repository), ...readNewestFirst(elsewhere)].map(
    ({ path, text, changedAt }) => ({ path, title: parsePlan(text).title, changedAt }),
  );
}
