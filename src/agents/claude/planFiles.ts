import { statSync } from "node:fs";
import { join } from "node:path";
import type { Report } from "../../core/base/problem";
import { tryReading } from "../../system/errors";
import { namesIn } from "../../system/files";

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
