import { Worker } from "node:worker_threads";
import { causeOf, ignore } from "../../system/errors";
import type { Method, Reply, Request } from "./protocol";
import type { ScanListener, ScanService } from "./scanService";
import type { Scope } from "./scope";

/** The wait before a restart doubles with each crash, until a worker has lived for as long as the longest wait. */
const RESTART_MS = { first: 250, longest: 60_000 };
const REPLACED = "The folders or settings changed meanwhile. Try again.";

/** A scan service on a worker thread, so that no read or parse ever holds up the editor. It restarts after a crash. */
export class WorkerScanService implements ScanService {
  private worker: Worker | null = null;
  private readonly pending = new Map<number, { resolve: (value: never) => void; reject: (error: Error) => void }>();
  private lastId = 0;
  private disposed = false;
  private includedPlan: string | null = null;
  private restartMs = RESTART_MS.first;
  private restarting: NodeJS.Timeout | undefined;

  readonly refresh = this.forward("refresh");
  readonly choose = this.forward("choose");
  readonly undoChoice = this.forward("undoChoice");
  readonly candidates = this.forward("candidates");
  readonly listPlans = this.forward("listPlans");
  readonly recordOf = this.forward("recordOf");
  readonly checkConfigDirs = this.forward("checkConfigDirs");
  readonly registrationOf = this.forward("registrationOf");
  readonly claim = this.forward("claim");

  constructor(
    private readonly script: string,
    private readonly scope: Scope,
    private readonly listener: ScanListener,
  ) {}

  includePlan(plan: string | null): Promise<void> {
    this.includedPlan = plan;
    return this.forward("includePlan")(plan);
  }

  dispose(): void {
    clearTimeout(this.restarting);
    void this.worker?.removeAllListeners().on("error", ignore).terminate();
    this.worker = null;
    this.disposed = true;
    this.rejectPending(REPLACED);
  }

  private forward<Name extends Method>(method: Name): ScanService[Name] {
    const ask = (...args: unknown[]): Promise<never> =>
      new Promise((resolve, reject) => {
        if (this.disposed) return reject(new Error(REPLACED));
        const request: Request = { id: ++this.lastId, method, args };
        this.pending.set(request.id, { resolve, reject });
        (this.worker ?? this.start()).postMessage(request);
      });
    return ask;
  }

  private start(): Worker {
    clearTimeout(this.restarting);
    const startedAt = Date.now();
    let cause = "it exited";
    this.worker = new Worker(this.script)
      .on("message", (reply: Reply) => this.receive(reply))
      .on("error", (error) => {
        cause = causeOf(error);
      })
      .on("exit", () => this.restart(cause, Date.now() - startedAt));
    this.worker.postMessage(this.scope);
    if (this.includedPlan !== null) this.includePlan(this.includedPlan).catch(ignore);
    return this.worker;
  }

  private restart(cause: string, livedMs: number): void {
    this.worker = null;
    const message = `The reader stopped, and is being restarted: ${cause}.`;
    this.listener.onFailure(message);
    this.rejectPending(message);
    if (livedMs > RESTART_MS.longest) this.restartMs = RESTART_MS.first;
    this.restarting = setTimeout(() => this.refresh().catch(ignore), this.restartMs);
    this.restartMs = Math.min(2 * this.restartMs, RESTART_MS.longest);
  }

  private rejectPending(message: string): void {
    for (const { reject } of this.pending.values()) reject(new Error(message));
    this.pending.clear();
  }

  private receive(reply: Reply): void {
    if (reply.kind === "scan") this.listener.onScan(reply.scan);
    else if (reply.kind === "failure") this.listener.onFailure(reply.message);
    else {
      const call = this.pending.get(reply.id);
      this.pending.delete(reply.id);
      if (reply.kind === "answer") call?.resolve(reply.value as never);
      else call?.reject(new Error(reply.message));
    }
  }
}
