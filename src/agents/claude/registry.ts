import { join } from "node:path";
import * as v from "valibot";
import type { Report } from "../../core/base/problem";
import type { Registration } from "../../core/session/registry";
import { namesIn, readJson } from "../../system/files";
import { LivenessCheck } from "./liveness";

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

function registration(file: RegistryFile, verified: boolean, others: readonly RegistryFile[]): Registration {
  const { status, jobId = null, startedAt = 0 } = file;
  return {
    session: file.sessionId,
    pid: file.pid,
    cwd: file.cwd,
    verified,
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
    const alive = running.flatMap(([file, liveness]) => (liveness === "alive" ? file : []));
    const live = running
      .filter(([file]) => hasSession(file))
      .map(([file, liveness]) => registration(file, liveness === "alive", alive));
    live.sort((a, b) => Number(a.verified) - Number(b.verified) || a.changedAt - b.changedAt);
    return new Map(live.map((process) => [process.session, process]));
  }
}
