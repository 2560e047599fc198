import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fields } from "../../core/base/fields";
import { unicodeFormsOf } from "../../core/base/paths";
import type { Report } from "../../core/base/problem";
import { ignore, tryReading } from "../../system/errors";
import { namesIn, readJson, versionOf } from "../../system/files";

/** Past this length Claude Code cuts a project folder's name and appends a hash. */
const LONGEST_NAME = 200;
const TRANSCRIPT = ".jsonl";
const WORKFLOW_JOURNAL = "journal.jsonl";

export interface TranscriptFile {
  session: string;
  path: string;
  size: number;
  createdAt: number;
  changedAt: number;
}

/** A transcript of a session or of one of its subagents. */
export interface TranscriptPart {
  path: string;
  version: string;
  changedAt: number;
}

export const projectsFolder = (configDir: string): string => join(configDir, "projects");

/** The name loses information, so it only narrows the search: a session's `cwd` decides. */
const namePrefix = (folder: string): string =>
  folder
    .replace(/[\\/]$/, "")
    .replace(/[^A-Za-z0-9]/g, "-")
    .slice(0, LONGEST_NAME)
    .toLowerCase();

/** A name that was made from an absolute path. `CLAUDE_CODE_PROJECT_DIR_NAME` gives others, which may hold any folder. */
const NAMED_BY_PATH = /^(?:-|[A-Za-z]--)/;

function mayBeWithin(name: string, prefix: string): boolean {
  return !NAMED_BY_PATH.test(name) || `${name.toLowerCase()}-`.startsWith(`${prefix}-`);
}

/** The folders of the sessions that may have started in or under some others (null: anywhere). */
export function projectFolders(configDir: string, folders: readonly string[] | null, report: Report): string[] {
  const projects = projectsFolder(configDir);
  // `café` is named `caf-` or `cafe-`, by its Unicode form.
  const prefixes = folders?.flatMap(unicodeFormsOf).map(namePrefix);
  return namesIn(projects, report)
    .filter((name) => !name.startsWith(".") && (prefixes?.some((prefix) => mayBeWithin(name, prefix)) ?? true))
    .map((name) => join(projects, name));
}

/** A removed worktree was usually beside the others, or under a folder with their name. */
function removedWorktreeTest(folder: string): (name: string) => boolean {
  const parent = dirname(folder);
  const siblings = namesIn(parent, ignore).map((name) => namePrefix(join(parent, name)));
  return (name) =>
    mayBeWithin(name, namePrefix(parent))
      ? !siblings.some((sibling) => mayBeWithin(name, sibling))
      : `${name.toLowerCase()}-`.includes(`-${namePrefix(basename(folder))}-`);
}

/** The same, with the folders of the sessions that started above them, or in a worktree that is gone. */
export function projectFoldersAround(configDir: string, folders: readonly string[], report: Report): string[] {
  const [within, prefixes] = [
    projectFolders(configDir, folders, report),
    folders.flatMap(unicodeFormsOf).map(namePrefix),
  ];
  const tests = folders.filter((folder) => existsSync(join(folder, ".git"))).map(removedWorktreeTest);
  return projectFolders(configDir, null, report).filter(
    (path) =>
      within.includes(path) ||
      tests.some((mayBeRemoved) => mayBeRemoved(basename(path))) ||
      prefixes.some((prefix) => mayBeWithin(prefix, namePrefix(basename(path)))),
  );
}

/** Old versions put subagents' transcripts beside the sessions'. */
const sessionsIn = (project: string, report: Report): string[] =>
  namesIn(project, report)
    .filter((name) => name.endsWith(TRANSCRIPT) && !name.startsWith("agent-"))
    .map((name) => name.slice(0, -TRANSCRIPT.length));

export const transcriptsIn = (project: string, report: Report): TranscriptFile[] =>
  sessionsIn(project, report).flatMap((session) => {
    const path = join(project, session + TRANSCRIPT);
    const stats = tryReading(path, report, (file) => statSync(file));
    if (!stats?.isFile()) return [];
    return { session, path, size: stats.size, createdAt: stats.birthtimeMs, changedAt: stats.mtimeMs };
  });

/** Every project's transcripts by session. Of two copies, the one that changed last counts. */
export function findTranscripts(configDir: string, report: Report): Map<string, TranscriptFile> {
  const all = projectFolders(configDir, null, report).flatMap((project) => transcriptsIn(project, report));
  return new Map(all.sort((a, b) => a.changedAt - b.changedAt).map((file) => [file.session, file]));
}

/** The sessions of every project, by file names alone. */
export const sessionIds = (configDir: string): string[] =>
  projectFolders(configDir, null, ignore).flatMap((project) => sessionsIn(project, ignore));

/** When the user archived a session, or null. */
export function archivedAt(transcript: string): number | null {
  const path = join(transcript.slice(0, -TRANSCRIPT.length), "archived.json");
  if (!existsSync(path) || fields(readJson(path, ignore)).archived !== true) return null;
  return tryReading(path, ignore, (file) => statSync(file).mtimeMs) ?? null;
}

export const subagentFolder = (transcript: string): string =>
  join(transcript.slice(0, -TRANSCRIPT.length), "subagents");

/** The folder of a session's subagents, and that of each run of a workflow. */
export function subagentFolders(transcript: string, report: Report): string[] {
  const folder = subagentFolder(transcript);
  // Most sessions have none, and an error costs far more than a question.
  if (!existsSync(folder)) return [];
  const workflows = join(folder, "workflows");
  const runs = existsSync(workflows) ? namesIn(workflows, report).filter((name) => !name.includes(".")) : [];
  return [folder, ...runs.map((run) => join(workflows, run))];
}

const subagentTranscripts = (transcript: string, report: Report): string[] =>
  subagentFolders(transcript, report).flatMap((folder) =>
    namesIn(folder, report)
      .filter((name) => name.endsWith(TRANSCRIPT) && name !== WORKFLOW_JOURNAL)
      .map((name) => join(folder, name)),
  );

/** A session's own transcript, and then its subagents'. */
export const partsOf = (transcript: string, report: Report): TranscriptPart[] =>
  [transcript, ...subagentTranscripts(transcript, report)].flatMap((path) => {
    const stats = tryReading(path, report, (file) => statSync(file));
    return stats?.isFile() ? { path, version: versionOf(stats), changedAt: stats.mtimeMs } : [];
  });

/** Claude Code makes its worktrees inside the checkout, which still has their remotes once they are removed. */
export const withoutAgentWorktree = (folder: string): string =>
  folder.replace(/[\\/]\.claude[\\/]worktrees[\\/].*$/, "");

/** The root of the worktree that Claude Code made, for a folder in one. Any other folder stays as it is. */
export const agentWorktreeOf = (folder: string): string =>
  folder.replace(/([\\/]\.claude[\\/]worktrees[\\/][^\\/]+).*$/, "$1");
