import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { ignore, type Report, tryReading } from "../failure";
import { namesIn } from "../folder";

/** Past this length Claude Code cuts a project folder's name and appends a hash. */
const LONGEST_NAME = 200;
const TRANSCRIPT = ".jsonl";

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

/** The transcripts of sessions that may have started in or under the folders (null: anywhere), one for each session. */
export function findTranscripts(
  configDir: string,
  folders: readonly string[] | null,
  report: Report,
): Map<string, TranscriptFile> {
  const projects = join(configDir, "projects");
  const prefixes = folders?.map(namePrefix);
  const found = new Map<string, TranscriptFile>();
  for (const project of namesIn(projects, report)) {
    if (project.startsWith(".") || prefixes?.every((prefix) => !mayBeWithin(project, prefix))) continue;
    for (const name of namesIn(join(projects, project), report)) {
      // Old versions put subagents' transcripts beside the sessions'.
      if (!name.endsWith(TRANSCRIPT) || name.startsWith("agent-")) continue;
      const path = join(projects, project, name);
      const stats = tryReading(path, report, (file) => statSync(file));
      const session = name.slice(0, -TRANSCRIPT.length);
      if (stats?.isFile() && stats.mtimeMs >= (found.get(session)?.changedAt ?? 0)) {
        found.set(session, { session, path, size: stats.size, changedAt: stats.mtimeMs });
      }
    }
  }
  return found;
}

/** Of every project, by file names alone. */
export function sessionIds(configDir: string): string[] {
  const projects = join(configDir, "projects");
  const names = namesIn(projects, ignore).flatMap((project) => namesIn(join(projects, project), ignore));
  return names.filter((name) => name.endsWith(TRANSCRIPT)).map((name) => name.slice(0, -TRANSCRIPT.length));
}

export const subagentFolder = (transcript: string): string =>
  join(transcript.slice(0, -TRANSCRIPT.length), "subagents");

export function subagentTranscripts(transcript: string, report: Report): string[] {
  const folder = subagentFolder(transcript);
  // Most sessions have none, and an error costs far more than a question.
  return (existsSync(folder) ? namesIn(folder, report) : [])
    .filter((name) => name.endsWith(TRANSCRIPT))
    .map((name) => join(folder, name));
}
