// How each system lists its processes, as text in and plain data out.
import type { Command } from "./run";

export interface ProcessInfo {
  pid: number;
  parent: number;
  /** In milliseconds since the epoch. Null on Linux, where nothing needs it, and for Windows' own processes. */
  startedAt: number | null;
  /** Its controlling terminal. Windows has none. */
  tty: string | null;
  /** Whether it runs, and gets what is typed into that terminal. */
  foreground: boolean;
  /** The process is stopped, as by Ctrl+Z. */
  isSuspended: boolean;
}

/** The fields of `/proc/<pid>/stat` from the third on. The second is the command's name, which may hold anything. */
export const statFields = (stat: string): string[] => stat.slice(stat.lastIndexOf(")") + 2).split(" ");

export function parseStat(stat: string): ProcessInfo {
  const [state = "", parent, group, , tty = "0", foregroundGroup] = statFields(stat);
  return {
    pid: Number.parseInt(stat, 10),
    parent: Number(parent),
    startedAt: null,
    tty: tty === "0" ? null : tty,
    foreground: group === foregroundGroup && !/[TtZ]/.test(state),
    isSuspended: state === "T",
  };
}

/** `etime` is an age, `[[days-]hours:]minutes:seconds`. Unlike a date, that reads the same in every locale. */
export const PS: Command = ["ps", "-A", "-o", "pid=,ppid=,tty=,stat=,etime="];
const PS_LINE = /^ *(\d+) +(\d+) +(\S+) +(\S+) +(?:(?:(\d+)-)?(\d+):)?(\d+):(\d+) *$/gm;

export const parsePs = (output: string, now: number): ProcessInfo[] =>
  [...output.matchAll(PS_LINE)].map(([, pid, parent, tty = "?", state = "", ...age]) => {
    const [days = 0, hours = 0, minutes = 0, seconds = 0] = age.map((part) => Number(part ?? 0));
    return {
      pid: Number(pid),
      parent: Number(parent),
      startedAt: now - (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000,
      tty: tty.startsWith("?") ? null : tty,
      foreground: state.includes("+") && !/^[TtZ]/.test(state),
      isSuspended: state.startsWith("T"),
    };
  });

/** The format `o` is ISO 8601 in every locale. */
export const WIN32_PROCESS: Command = [
  "powershell.exe",
  "-NoProfile",
  "-NonInteractive",
  "-Command",
  "Get-CimInstance Win32_Process -Property ProcessId,ParentProcessId,CreationDate | " +
    "ForEach-Object { '{0} {1} {2:o}' -f $_.ProcessId, $_.ParentProcessId, $_.CreationDate }",
];

export const parseWin32Process = (output: string): ProcessInfo[] =>
  [...output.matchAll(/^(\d+) (\d+) ?(\S*)$/gm)].map(([, pid, parent, created = ""]) => ({
    pid: Number(pid),
    parent: Number(parent),
    startedAt: Date.parse(created) || null,
    tty: null,
    foreground: false,
    isSuspended: false,
  }));

export type FindProcess = (pid: number) => ProcessInfo | undefined;

/** The process, its parent and so on upwards, as far as can be told. */
export function ancestryIn(find: FindProcess, pid: number): ProcessInfo[] {
  const ancestry: ProcessInfo[] = [];
  for (let next = find(pid); next !== undefined; next = find(next.parent)) {
    // Windows keeps the pid of a parent that has ended, and may have given it to a later process since.
    const isYounger = (next.startedAt ?? 0) > (ancestry.at(-1)?.startedAt ?? Number.POSITIVE_INFINITY);
    if (isYounger || ancestry.some((one) => one.pid === next?.pid)) break;
    ancestry.push(next);
  }
  return ancestry;
}

/**
 * Whether keys that are sent to a shell's terminal reach the first process of this ancestry. A wrapper such as `sudo`
 * puts a second terminal in between, and then the lowest process on each has to be in its foreground.
 */
export function getsKeysOf(shell: number, ancestry: readonly ProcessInfo[]): boolean {
  const chain = ancestry.slice(0, ancestry.findIndex(({ pid }) => pid === shell) + 1);
  return chain.length > 0 && chain.every(({ tty, foreground }, index) => foreground || tty === chain[index - 1]?.tty);
}
