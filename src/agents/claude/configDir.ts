import { statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { expandHome } from "../../core/base/paths";
import type { Report } from "../../core/base/problem";
import { tryReading } from "../../system/errors";
import { namesIn } from "../../system/files";

/** The first candidate that is set, else `~/.claude`. */
export function chooseConfigDir(...candidates: (string | undefined)[]): string {
  const chosen = candidates.map((candidate) => candidate?.trim()).find(Boolean);
  return chosen ? resolve(expandHome(chosen, homedir())) : join(homedir(), ".claude");
}

/** The first config dir and some further ones, each once. */
export const withOtherConfigDirs = (first: string, others: readonly string[]): [string, ...string[]] => [
  first,
  ...new Set(others.map((path) => chooseConfigDir(path)).filter((path) => path !== first)),
];

export const plansFolder = (configDir: string): string => join(configDir, "plans");

/** The files in Claude Code's default plans folder, the newest first. */
export function recentPlanFiles(configDir: string, report: Report): string[] {
  const folder = plansFolder(configDir);
  return namesIn(folder, report)
    .filter((name) => /\.md$/i.test(name))
    .map((name) => join(folder, name))
    .map((path) => ({ path, changedAt: tryReading(path, report, (file) => statSync(file).mtimeMs) ?? 0 }))
    .sort((a, b) => b.changedAt - a.changedAt)
    .map(({ path }) => path);
}
