import { readFileSync, readlinkSync } from "node:fs";
import { isWindowsPath } from "../../core/base/paths";
import { codeOf } from "../../system/errors";
import { processTable } from "../../system/processes";
import { statFields } from "../../system/processList";

type Liveness = "alive" | "dead" | "unknown";

interface Registered {
  pid: number;
  cwd: string;
  /** When Claude Code registered, which is after its process started. */
  startedAt?: number | undefined;
  /** On Linux, the process's start in clock ticks since boot. Its form elsewhere is not known. */
  procStart?: string | undefined;
  /** On Linux, `linux:<machine id>:<pid namespace>`. Its form elsewhere is not known. */
  pidDomain?: string | undefined;
}

/** Allows for ages in whole seconds, and for small corrections of the clock. */
const SLACK_MS = 5000;

function pidExists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

function isForeign({ cwd, pidDomain }: Registered, platform: NodeJS.Platform): boolean {
  if (isWindowsPath(cwd) !== (platform === "win32")) return true;
  if (pidDomain === undefined) return false;
  return platform === "linux" ? !pidDomain.endsWith(readlinkSync("/proc/self/ns/pid")) : pidDomain.startsWith("linux:");
}

function holdsPidOnLinux({ pid, procStart }: Registered): boolean {
  const [state, ...rest] = statFields(readFileSync(`/proc/${pid}/stat`, "utf8"));
  return state !== "Z" && (procStart === undefined || procStart === rest[18]);
}

/** Whether a registry file's pid is still its own process's. It is believed until the system has answered. */
interface Holder {
  foundAt: number;
  startedInTime?: boolean;
}

/** A killed Claude Code leaves its registry file behind, and the pid in it may since have gone to another process. */
export class LivenessCheck {
  /** By pid and `startedAt`. Asking costs a process, so an answer is kept for as long as each look finds the pid. */
  private holders = new Map<string, Holder>();

  constructor(private readonly table = processTable) {}

  /** One look, at all of a registry's entries. */
  of<Entry extends Registered>(entries: readonly Entry[]): Map<Entry, Liveness> {
    const [earlier, now] = [this.holders, Date.now()];
    this.holders = new Map();
    const holderOf = ({ pid, startedAt }: Registered): Holder => {
      const key = `${pid} ${startedAt}`;
      const holder = earlier.get(key) ?? { foundAt: now };
      this.holders.set(key, holder);
      return holder;
    };
    return new Map(entries.map((entry) => [entry, this.livenessOf(entry, holderOf)]));
  }

  private livenessOf(entry: Registered, holderOf: (entry: Registered) => Holder): Liveness {
    const { platform } = this.table;
    try {
      if (isForeign(entry, platform)) return "unknown";
      if (!pidExists(entry.pid)) return "dead";
      const holdsPid = platform === "linux" ? holdsPidOnLinux(entry) : this.startedInTime(entry, holderOf(entry));
      return holdsPid ? "alive" : "dead";
    } catch {
      return "unknown";
    }
  }

  private startedInTime({ pid, startedAt }: Registered, holder: Holder): boolean {
    if (startedAt === undefined) return true;
    const find = holder.startedInTime === undefined && this.table.knownSince(holder.foundAt);
    if (find) holder.startedInTime = (find(pid)?.startedAt ?? startedAt) <= startedAt + SLACK_MS;
    return holder.startedInTime ?? true;
  }
}
