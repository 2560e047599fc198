import { readFile } from "node:fs/promises";
import { type Command, outputOf, type outputOfSync } from "./run";

const powershell = (script: string): Command => ["powershell.exe", "-NoProfile", "-NonInteractive", "-Command", script];

/** Prints a `pid ppid` line for every process. */
const parentsCommand = (platform: NodeJS.Platform): Command =>
  platform === "win32"
    ? powershell("Get-CimInstance Win32_Process | ForEach-Object { '{0} {1}' -f $_.ProcessId, $_.ParentProcessId }")
    : ["ps", "-A", "-o", "pid=,ppid="];

/** Prints a process's age as `[[days-]hours:]minutes:seconds`. Unlike a date, that reads the same in every locale. */
const ageCommand = (pid: number, platform: NodeJS.Platform): Command =>
  platform === "win32"
    ? powershell(
        `$born = (Get-CimInstance Win32_Process -Filter 'ProcessId=${pid}').CreationDate.ToUniversalTime(); ` +
          "$age = [DateTime]::UtcNow - $born; '{0}-{1}:{2}:{3}' -f $age.Days, $age.Hours, $age.Minutes, $age.Seconds",
      )
    : ["ps", "-o", "etime=", "-p", String(pid)];

type ParentOf = (pid: number) => Promise<number | undefined>;

/** The fields of `/proc/<pid>/stat` from the third on. The second is the command's name, which may hold anything. */
export const statFields = (stat: string): string[] => stat.slice(stat.lastIndexOf(")") + 2).split(" ");

async function parentsOn(platform: NodeJS.Platform, run: typeof outputOf): Promise<ParentOf> {
  if (platform === "linux") return async (pid) => Number(statFields(await readFile(`/proc/${pid}/stat`, "utf8"))[1]);
  const stdout = await run(parentsCommand(platform));
  const parents = new Map(
    [...stdout.matchAll(/(\d+) +(\d+)/g)].map(([, pid, parent]) => [Number(pid), Number(parent)]),
  );
  return async (pid) => parents.get(pid);
}

/** The process, its parent and so on upwards, as far as can be told. */
export async function ancestryOf(pid: number, platform = process.platform, run = outputOf): Promise<number[]> {
  const ancestry = [pid];
  try {
    const parentOf = await parentsOn(platform, run);
    // Windows keeps the pid of a parent that has ended, so a reused one can close a loop.
    for (let next = await parentOf(pid); next && !ancestry.includes(next); next = await parentOf(next))
      ancestry.push(next);
  } catch {
    // A process ended meanwhile, or the system does not let us look.
  }
  return ancestry;
}

/** When the process started, in milliseconds since the epoch and to about a second. Null if the system does not say. */
export function startOf(pid: number, platform: NodeJS.Platform, run: typeof outputOfSync): number | null {
  try {
    // Taken first, so that a slow command makes the process seem older and never newer.
    const now = Date.now();
    const age = /^(?:(?:(\d+)-)?(\d+):)?(\d+):(\d+)$/.exec(run(ageCommand(pid, platform)).trim());
    if (!age) return null;
    const [days = 0, hours = 0, minutes = 0, seconds = 0] = age.slice(1).map((part) => Number(part ?? 0));
    return now - (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000;
  } catch {
    return null;
  }
}
