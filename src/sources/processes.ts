import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";

const DEEPEST = 32;

/** Commands that print a `pid ppid` line for every process. */
const PS = ["ps", "-A", "-o", "pid=,ppid="] as const;
const POWERSHELL = [
  "powershell.exe",
  "-NoProfile",
  "-Command",
  "Get-CimInstance Win32_Process | ForEach-Object { '{0} {1}' -f $_.ProcessId, $_.ParentProcessId }",
] as const;

type ParentOf = (pid: number) => Promise<number | undefined>;

/** The fields of `/proc/<pid>/stat` from the third on. The second is the command's name, which may hold anything. */
export const statFields = (stat: string): string[] => stat.slice(stat.lastIndexOf(")") + 2).split(" ");

async function parentsOn(platform: NodeJS.Platform): Promise<ParentOf> {
  if (platform === "linux") return async (pid) => Number(statFields(await readFile(`/proc/${pid}/stat`, "utf8"))[1]);
  const [command, ...args] = platform === "win32" ? POWERSHELL : PS;
  const { stdout } = await promisify(execFile)(command, args, { timeout: 10_000, windowsHide: true });
  const parents = new Map(
    [...stdout.matchAll(/(\d+) +(\d+)/g)].map(([, pid, parent]) => [Number(pid), Number(parent)]),
  );
  return async (pid) => parents.get(pid);
}

/** The process, its parent and so on upwards, as far as can be told. */
export async function ancestryOf(pid: number, platform = process.platform): Promise<number[]> {
  const ancestry = [pid];
  try {
    const parentOf = await parentsOn(platform);
    for (let next = await parentOf(pid); next && ancestry.length < DEEPEST; next = await parentOf(next))
      ancestry.push(next);
  } catch {
    // A process ended meanwhile, or the system does not let us look.
  }
  return ancestry;
}
