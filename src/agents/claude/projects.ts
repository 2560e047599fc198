import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { unicodeFormsOf } from "../../core/paths";
import type { Report } from "../../core/problem";
import { ignore, tryReading } from "../../system/errors";
import { namesIn } from "../../system/files";

/** Past this length Claude Code cuts a project folder's name and appends a hash. */
const LONGEST_NAME = 200;
const TRANSCRIPT = ".jsonl";
const WORKFLOW_JOURNAL = "journal.jsonl";

export interface TranscriptFile {
  session: string;
  path: string;
  size: number;
  changedAt: number;
}

/** The name loses information, so it only narrows the search: a session's `cwd` decides. */
const namePrefix = (folder: string): string =>
  folder
    .replace(/[\\/]$/, "")
    .replace(/[^A-Za-z0-9]/g, "-")
    .slice(0, LONGEST_NAME)
    .toLowerCase();

function mayBeWithin(name: string, prefix: string): boolean {
  return `${name.toLowerCase()}-`.startsWith(`${prefix}-`);
}

/** The folders of the sessions that may have started in or under some others (null: anywhere). */
function projectFolders(configDir: string, folders: readonly string[] | null, report: Report): string[] {
  const projects = join(configDir, "projects");
  // `café` is named `caf-` or `cafe-`, by its Unicode form.
  const prefixes = folders?.flatMap(unicodeFormsOf).map(namePrefix);
  return namesIn(projects, report)
    .filter((name) => !name.startsWith(".") && (prefixes?.some((prefix) => mayBeWithin(name, prefix)) ?? true))
    .map((name) => join(projects, name));
}

/** Old versions put subagents' transcripts beside the sessions'. */
const sessionsIn = (project: string, report: Report): string[] =>
  namesIn(project, report)
    .filter((name) => name.endsWith(TRANSCRIPT) && !name.startsWith("agent-"))
    .map((name) => name.slice(0, -TRANSCRIPT.length));

/** One for each session. Of two, the one that changed last. */
export function findTranscripts(
  configDir: string,
  folders: readonly string[] | null,
  report: Report,
): Map<string, TranscriptFile> {
  const found = new Map<string, TranscriptFile>();
  for (const project of projectFolders(configDir, folders, report)) {
    for (const session of sessionsIn(project, report)) {
      const path = join(project, session + TRANSCRIPT);
      const stats = tryReading(path, report, (file) => statSync(file));
      if (stats?.isFile() && stats.mtimeMs >= (found.get(session)?.changedAt ?? 0)) {
        found.set(session, { session, path, size: stats.size, changedAt: stats.mtimeMs });
      }
    }
  }
  return found;
}

export const hasTranscript = (configDir: string, folders: readonly string[] | null, session: string): boolean =>
  projectFolders(configDir, folders, ignore).some((project) => existsSync(join(project, session + TRANSCRIPT)));

/** Of every project, by file names alone. */
export const sessionIds = (configDir: string): string[] =>
  projectFolders(configDir, null, ignore).flatMap((project) => sessionsIn(project, ignore));

export const subagentFolder = (transcript: string): string =>
  join(transcript.slice(0, -TRANSCRIPT.length), "subagents");

/** Its own, and that of each run of a workflow. */
export function subagentFolders(transcript: string, report: Report): string[] {
  const folder = subagentFolder(transcript);
  // Most sessions have none, and an error costs far more than a question.
  if (!existsSync(folder)) return [];
  const workflows = join(folder, "workflows");
  const runs = existsSync(workflows) ? namesIn(workflows, report).filter((name) => !name.includes(".")) : [];
  return [folder, ...runs.map((run) => join(workflows, run))];
}

export const subagentTranscripts = (transcript: string, report: Report): string[] =>
  subagentFolders(transcript, report).flatMap((folder) =>
    namesIn(folder, report)
      .filter((name) => name.endsWith(TRANSCRIPT) && name !== WORKFLOW_JOURNAL)
      .map((name) => join(folder, name)),
  );

/** Claude Code makes its worktrees inside the checkout, which still has their remotes once they are removed. */
export const withoutAgentWorktree = (folder: string): string =>
  folder.replace(/[\\/]\.claude[\\/]worktrees[\\/].*$/, "");
