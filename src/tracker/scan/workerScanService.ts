import { Worker } from "node:worker_threads";
import { type BirpcReturn, createBirpc } from "birpc";
import { causeOf, ignore } from "../../system/errors";
import type { Shown } from "./inHand";
import { type MessageListener, scanDecoder } from "./scanMessages";
import type { ScanListener, ScanService } from "./scanService";
import type { Scope } from "./scope";

/** The wait before a restart doubles with each crash, until a worker has lived for as long as the longest wait. */
const RESTART_MS = { first: 250, longest: 60_000 };
/** V8 lets garbage pile up to four times the live heap, unless the limit is this low. 2,000 sessions need a tenth of it. */
const HEAP = { maxOldGenerationSizeMb: 1000, maxYoungGenerationSizeMb: 24 };
const REPLACED = "The folders or settings changed meanwhile. Try again.";

/** A scan service on a worker thread, so that no read or parse ever holds up the editor. It restarts after a crash. */
export class WorkerScanService implements ScanService {
  private thread: { worker: Worker; rpc: BirpcReturn<ScanService, MessageListener> } | null = null;
  private disposed = false;
  private shown: Shown | undefined;
  private restartMs = RESTART_MS.first;
  private restarting: NodeJS.Timeout | undefined;

  readonly refresh = this.forward("refresh");
  readonly write = this.forward("write");
  readonly hint = this.forward("hint");
  readonly candidates = this.forward("candidates");
  readonly listPlans = this.forward("listPlans");
  readonly search = this.forward("search");
  readonly sessionTitles = this.forward("sessionTitles");
  readonly recordOf = this.forward("recordOf");
  readonly receipt = this.forward("receipt");
  readonly diffs = this.forward("diffs");
  readonly output = this.forward("output");
  readonly why = this.forward("why");
  readonly sessionView = this.forward("sessionView");
  readonly turnText = this.forward("turnText");
  readonly checkConfigDirs = this.forward("checkConfigDirs");
  readonly registrationOf = this.forward("registrationOf");
  readonly appended = this.forward("appended");
  readonly ancestryOf = this.forward("ancestryOf");
  readonly claim = this.forward("claim");

  constructor(
    private readonly script: string,
    private readonly scope: Scope,
    private readonly listener: ScanListener,
  ) {}

  show(shown: Shown): Promise<void> {
    this.shown = shown;
    return this.forward("show")(shown);
  }

  dispose(): void {
    this.disposed = true;
    clearTimeout(this.restarting);
    this.thread?.rpc.$close(new Error(REPLACED));
    void this.thread?.worker.removeAllListeners().on("error", ignore).terminate();
  }

  private forward<Name extends keyof ScanService>(method: Name): ScanService[Name] {
    const call = async (...args: unknown[]): Promise<unknown> => {
      if (this.disposed) throw new Error(REPLACED);
      return (this.thread?.rpc ?? this.start()).$callRaw({ method, args });
    };
    return call as ScanService[Name];
  }

  private start(): BirpcReturn<ScanService, MessageListener> {
    clearTimeout(this.restarting);
    const startedAt = Date.now();
    let cause = "it exited";
    const worker = new Worker(this.script, { workerData: this.scope, resourceLimits: HEAP })
      .on("error", (error) => {
        cause = causeOf(error);
      })
      .on("exit", () => this.restart(cause, Date.now() - startedAt));
    const decode = scanDecoder();
    const listener: MessageListener = {
      onScan: (message) => this.listener.onScan(decode(message)),
      onFailure: (message) => this.listener.onFailure(message),
    };
    const rpc = createBirpc<ScanService, MessageListener>(listener, {
      post: (message) => worker.postMessage(message),
      // birpc would await a result before its first call, which a close in the meantime would leave pending.
      on: (receive) => void worker.on("message", receive),
      bind: "functions",
      // A first read of a long history may take minutes.
      timeout: -1,
    });
    this.thread = { worker, rpc };
    if (this.shown) rpc.show(this.shown).catch(ignore);
    return rpc;
  }

  private restart(cause: string, livedMs: number): void {
    const message = `The reader stopped, and is being restarted: ${cause}.`;
    this.thread?.rpc.$close(new Error(message));
    this.thread = null;
    this.listener.onFailure(message);
    if (livedMs > RESTART_MS.longest) this.restartMs = RESTART_MS.first;
    this.restarting = setTimeout(() => this.refresh().catch(ignore), this.restartMs);
    this.restartMs = Math.min(2 * this.restartMs, RESTART_MS.longest);
  }
}
