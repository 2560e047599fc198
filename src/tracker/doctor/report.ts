// The doctor's report. It is pasted into bug reports, so no token and no word of a conversation may reach it.

import type { ConfigDirCheck } from "../../agents/claude/configDirCheck";
import type { Problem } from "../../core/base/problem";
import { oneLine, plural } from "../../core/base/text";
import { isOlder } from "../../core/base/version";
import type { Access } from "../../forges/access";
import { accessLines } from "./accessLines";
import type { Line } from "./line";

export interface DoctorInput {
  version: string;
  runtime: string;
  folders: readonly string[] | null;
  configDirs: readonly ConfigDirCheck[];
  plans: number;
  /** For each config dir, the lines on its companion and its sockets. */
  details: readonly Line[][];
  /** Null when no request may be made. */
  accesses: readonly Access[] | null;
  problems: readonly Problem[];
  home: string;
  now: number;
}

/** A few entries of a new type come with most releases, and mean nothing. */
const UNKNOWN_SHARE = 0.05;
const VERSIONS_SHOWN = 5;
export const VERSION = /^\d+\.\d+\.\d+$/;

const newestFirst = (versions: readonly string[]): string[] =>
  versions.filter((version) => VERSION.test(version)).sort((a, b) => (isOlder(a, b) ? 1 : -1));

function configDirLines(check: ConfigDirCheck): Line[] {
  const { problem, isMistaken, transcripts, sessions, live, versions, lineCounts } = check;
  if (isMistaken) return [["Not used"]];
  if (problem !== null)
    return [[`Cannot be read: ${problem}`, "Run claude once, fix the permissions, or name the right config dir."]];
  const { entries, unknown, unknownTypes, damaged, oversize } = lineCounts;
  const share = unknown / (entries || 1);
  const types = unknown > 0 ? `: ${unknownTypes.join(", ")}` : "";
  return [
    [
      `${plural(transcripts, "transcript")} in all; ${plural(sessions, "session")} in scope, ${live} live`,
      sessions === 0 && "Run claude in this folder. If you have, check that it uses this config dir.",
    ],
    [`Claude Code versions: ${newestFirst(versions).slice(0, VERSIONS_SHOWN).join(", ") || "none seen"}`],
    [
      `Entries not understood: ${unknown} of ${entries} (${(100 * share).toFixed(1)}%)${types}`,
      share >= UNKNOWN_SHARE && "Claude Code's format may have changed. Update Waypoint, or report this output.",
    ],
    [`Lines skipped: ${damaged} damaged, ${oversize} too long`],
  ];
}

const REMEDIES: Record<Problem["code"], string> = {
  "cannot-read": "Let your user read it.",
  "cannot-save": "Free some space, or let your user write there. Waypoint keeps trying.",
  "cannot-watch": "On Linux, raise fs.inotify.max_user_watches and max_user_instances.",
  "skipped-lines": "Nothing needs doing: the whole records around them were read.",
  "damaged-record": "The plan is made again if its transcript exists. The file may hold the rest.",
  "newer-record": "Update this Waypoint.",
  untrusted: 'Run "Workspaces: Manage Workspace Trust".',
  "invalid-host": "Fix the waypoint.hosts setting.",
  "invalid-options": "Fix the file, or delete it to use the defaults.",
  "wrong-config-dir": "Correct waypoint.configDir, waypoint.otherConfigDirs or --config-dir.",
  unexpected: "Please report this output.",
};

const problemLine = ({ code, message }: Problem): Line => [message, REMEDIES[code]];

export function doctorReport(input: DoctorInput): string {
  const { version, runtime, folders, configDirs, plans, accesses, problems, home, now } = input;
  const sections: [heading: string, lines: Line[]][] = [
    [
      `Waypoint ${version}, ${runtime}`,
      [[`Folders: ${folders === null ? "all" : folders.join(", ") || "none"}`], [`${plural(plans, "plan")} in scope`]],
    ],
    ...configDirs.map((one, at): [string, Line[]] => [
      `Config dir ${one.configDir}`,
      [...configDirLines(one), ...(input.details[at] ?? [])],
    ]),
    ["Forges", accesses?.flatMap((access) => accessLines(access, now)) ?? [["Not asked: offline"]]],
    ["Other problems", problems.length > 0 ? problems.map(problemLine) : [["None"]]],
  ];
  const drawn = ([fact, remedy]: Line): string =>
    remedy ? `  ! ${oneLine(fact)}\n      ${remedy}` : `  - ${oneLine(fact)}`;
  const report = sections.map(([heading, lines]) => [oneLine(heading), ...lines.map(drawn)].join("\n")).join("\n\n");
  const isWholeName = (after: string): boolean => !/^[\p{L}\p{N}_-]/u.test(after);
  const shortened = (_: string, at: number): string => (isWholeName(report.slice(at + home.length)) ? "~" : home);
  return home.length > 1 ? report.replaceAll(home, shortened) : report;
}
