import { statSync } from "node:fs";
import { join } from "node:path";
import type { Report } from "../../core/problem";
import { tryReading } from "../../system/errors";
import { namesIn } from "../../system/files";

/** The files in Claude Code's default plans folder, the newest first. */
export function recentPlanFiles(configDir: string, report: Report): string[] {
  const folder = join(configDir, "plans");
  return namesIn(folder, report)
    .filter((name) => /\.md$/i.test(name))
    .map((name) => join(folder, name))
    .map((path) => ({ path, changedAt: tryReading(path, report, (file) => statSync(file).mtimeMs) ?? 0 }))
    .sort((a, b) => b.changedAt - a.changedAt)
    .map(({ path }) => path);
}
