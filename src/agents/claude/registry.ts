import { readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { isWindowsPath } from "../../core/base/paths";
import type { Report } from "../../core/base/problem";
import type { Registration } from "../../core/session/registry";
import { codeOf, ignore } from "../../system/errors";
import { namesIn, readJson } from "../../system/files";
import { processTable } from "../../system/processes";
import { statFields } from "../../system/processList";

type Liveness = "alive" | "suspended" | "dead" | "unknown";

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
/** A process can be suspended at any time, so `ps` is run again after this long, once for all sessions. */
const PS_LASTS_MS = 10_000;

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

function livenessOnLinux({ pid, procStart }: Registered): Liveness {
  const [state, ...rest] = statFields(readFileSync(`/proc/${pid}/stat`, "utf8"));
  if (state === "Z" || (procStart !== undefined && procStart !== rest[18])) return "dead";
  return state === "T" ? "suspended" : "alive";
}

/** Whether a registry file's pid is still its own process's. It is believed until the system has answered. */
interface Holder {
  foundAt: number;
  startedInTime?: boolean;
  isSuspended?: boolean;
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
      if (platform === "linux") return livenessOnLinux(entry);
      const holder = holderOf(entry);
      if (!this.startedInTime(entry, holder)) return "dead";
      return platform !== "win32" && this.isSuspended(entry, holder) ? "suspended" : "alive";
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

  private isSuspended({ pid }: Registered, holder: Holder): boolean {
    const find = this.table.knownSince(Math.max(holder.foundAt, Date.now() - PS_LASTS_MS));
    if (find) holder.isSuspended = find(pid)?.isSuspended ?? false;
    return holder.isSuspended ?? false;
  }
}

const loose = <Schema extends v.GenericSchema>(schema: Schema) => v.fallback(v.optional(schema), undefined);

const RegistryFile = v.object({
  pid: v.pipe(v.number(), v.integer(), v.minValue(1)),
  sessionId: v.string(),
  cwd: v.string(),
  procStart: loose(v.string()),
  pidDomain: loose(v.string()),
  version: loose(v.string()),
  entrypoint: loose(v.string()),
  kind: loose(v.string()),
  jobId: loose(v.string()),
  parkedJobId: loose(v.string()),
  unwatched: loose(v.boolean()),
  spare: loose(v.boolean()),
  status: loose(v.string()),
  waitingFor: loose(v.string()),
  startedAt: loose(v.number()),
  statusUpdatedAt: loose(v.number()),
});
type RegistryFile = v.InferOutput<typeof RegistryFile>;

const ACTIVITIES = new Map<unknown, Registration["activity"]>([
  ["busy", "busy"],
  ["shell", "background"],
  ["idle", "idle"],
]);
const DIALOGS = new Map<unknown, Registration["activity"]>([
  ["input needed", "question"],
  ["dialog open", "menu"],
]);

const DRIVERS = new Map<string, Registration["driver"]>([
  ["cli", "terminal"],
  ["claude-vscode", "vscode"],
]);

function driverOf({ kind, entrypoint = "cli" }: RegistryFile): Registration["driver"] {
  if (kind === "bg") return "background";
  return entrypoint.startsWith("sdk") ? "program" : (DRIVERS.get(entrypoint) ?? "editor");
}

/** The agent view keeps a spare process warm, and a terminal that handed its session to a job keeps a frozen record. */
const hasSession = ({ spare, parkedJobId }: RegistryFile): boolean => !spare && !parkedJobId;

function registration(file: RegistryFile, liveness: Liveness, others: readonly RegistryFile[]): Registration {
  const { status, jobId = null, startedAt = 0 } = file;
  return {
    session: file.sessionId,
    pid: file.pid,
    cwd: file.cwd,
    verified: liveness !== "unknown",
    ...(liveness === "suspended" && { isSuspended: true }),
    activity:
      status === "waiting" ? (DIALOGS.get(file.waitingFor) ?? "permission") : (ACTIVITIES.get(status) ?? "starting"),
    driver: driverOf(file),
    job: jobId,
    parkedPid: others.find(({ parkedJobId }) => parkedJobId === jobId)?.pid ?? null,
    offScreen: file.unwatched ?? false,
    version: file.version ?? null,
    startedAt,
    changedAt: file.statusUpdatedAt ?? startedAt,
  };
}

const BlockedJob = v.object({ state: v.literal("blocked"), needs: v.pipe(v.string(), v.nonEmpty()) });

/** The registry says `idle` for a job that is blocked, and only the job's own file tells it from one that is done. */
function needsOf({ job, activity }: Registration, configDir: string): Pick<Registration, "needs"> {
  if (job === null || activity === "busy") return {};
  const state = v.safeParse(BlockedJob, readJson(join(configDir, "jobs", job, "state.json"), ignore));
  return state.success ? { needs: state.output.needs } : {};
}

export const registryFolder = (configDir: string): string => join(configDir, "sessions");

/** The live registry of one config dir. */
export class Registry {
  private lastRead = new Map<string, RegistryFile>();
  private readonly liveness = new LivenessCheck();

  constructor(private readonly configDir: string) {}

  /** The processes that are not known to be dead, by session. Of two on one session, the one that changed last. */
  read(report: Report): Map<string, Registration> {
    const folder = registryFolder(this.configDir);
    const files = new Map<string, RegistryFile>();
    // The folder also holds key files, which Waypoint must never read.
    for (const name of namesIn(folder, report).filter((file) => /^\d+\.json$/.test(file))) {
      const parsed = v.safeParse(RegistryFile, readJson(join(folder, name), report));
      // A file caught in mid-write must not end its session for a moment.
      const file = parsed.success ? parsed.output : this.lastRead.get(name);
      if (file) files.set(name, file);
    }
    this.lastRead = files;
    const running = [...this.liveness.of([...files.values()])].filter(([, liveness]) => liveness !== "dead");
    const alive = running.flatMap(([file, liveness]) => (liveness === "unknown" ? [] : file));
    const live = running
      .filter(([file]) => hasSession(file))
      .map(([file, liveness]) => registration(file, liveness, alive));
    live.sort((a, b) => Number(a.verified) - Number(b.verified) || a.changedAt - b.changedAt);
    return new Map(live.map((process) => [process.session, { ...process, ...needsOf(process, this.configDir) }]));
  }
}
