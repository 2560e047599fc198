import { readFileSync, readlinkSync } from "node:fs";
import { isWindowsPath } from "../../core/paths";
import { codeOf } from "../../system/errors";
import { startOf, statFields } from "../../system/processes";
import { outputOfSync } from "../../system/run";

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

/** A killed Claude Code leaves its registry file behind, and the pid in it may since have gone to another process. */
export class LivenessCheck {
  /** By pid and `startedAt`. Asking costs a process, so an answer is kept for as long as each look finds the pid. */
  private holders = new Map<string, boolean>();

  constructor(
    private readonly platform = process.platform,
    private readonly run = outputOfSync,
  ) {}

  /** One look, at all of a registry's entries. */
  of<Entry extends Registered>(entries: readonly Entry[]): Map<Entry, Liveness> {
    const earlier = this.holders;
    this.holders = new Map();
    return new Map(entries.map((entry) => [entry, this.livenessOf(entry, earlier)]));
  }

  private livenessOf(entry: Registered, earlier: ReadonlyMap<string, boolean>): Liveness {
    try {
      if (isForeign(entry, this.platform)) return "unknown";
      if (!pidExists(entry.pid)) return "dead";
      const holdsPid = this.platform === "linux" ? holdsPidOnLinux(entry) : this.startedInTime(entry, earlier);
      return holdsPid ? "alive" : "dead";
    } catch {
      return "unknown";
    }
  }

  private startedInTime({ pid, startedAt }: Registered, earlier: ReadonlyMap<string, boolean>): boolean {
    if (startedAt === undefined) return true;
    const key = `${pid} ${startedAt}`;
    const inTime = earlier.get(key) ?? (startOf(pid, this.platform, this.run) ?? startedAt) <= startedAt + SLACK_MS;
    this.holders.set(key, inTime);
    return inTime;
  }
}
