import { Worker } from "node:worker_threads";
import type { Choice } from "../../core/progress/choice";
import type { PlanRecord } from "../../core/progress/record";
import type { Registration } from "../../core/session/registry";
import type { LibraryEntry } from "../../core/view/library";
import type { Lookout, LookoutListener } from "./lookout";
import type { Method, Reply, Request } from "./protocol";
import type { Candidate, Scope } from "./surveyor";

/** A lookout on a worker thread, so that no read or parse ever holds up the editor. */
export class WorkerLookout implements Lookout {
  private readonly worker: Worker;
  private readonly pending = new Map<number, { resolve: (value: unknown) => void; reject: (error: Error) => void }>();
  private lastId = 0;

  constructor(
    script: string,
    scope: Scope,
    private readonly listener: LookoutListener,
  ) {
    this.worker = new Worker(script, { workerData: scope })
      .on("message", (reply: Reply) => this.receive(reply))
      .on("error", (error) => {
        listener.onFailure(`The reader stopped: ${error.message}. Reload the window to start it again.`);
        for (const { reject } of this.pending.values()) reject(error);
      });
  }

  refresh(): Promise<void> {
    return this.ask("refresh");
  }

  choose(choice: Choice): Promise<void> {
    return this.ask("choose", choice);
  }

  takeBack(key: string): Promise<void> {
    return this.ask("takeBack", key);
  }

  candidates(repositoryPlans: readonly string[]): Promise<Candidate[]> {
    return this.ask("candidates", repositoryPlans);
  }

  library(): Promise<LibraryEntry[]> {
    return this.ask("library");
  }

  recordOf(plan: string): Promise<PlanRecord | null> {
    return this.ask("recordOf", plan);
  }

  recall(plan: string | null): Promise<void> {
    return this.ask("recall", plan);
  }

  registrationOf(session: string): Promise<Registration | null> {
    return this.ask("registrationOf", session);
  }

  claim(incidents: readonly string[][]): Promise<boolean[]> {
    return this.ask("claim", incidents);
  }

  dispose(): void {
    void this.worker.terminate();
  }

  private ask<T>(method: Method, ...args: unknown[]): Promise<T> {
    const request: Request = { id: ++this.lastId, method, args };
    return new Promise((resolve, reject) => {
      this.pending.set(request.id, { resolve: (value) => resolve(value as T), reject });
      this.worker.postMessage(request);
    });
  }

  private receive(reply: Reply): void {
    if (reply.kind === "survey") this.listener.onSurvey(reply.survey);
    else if (reply.kind === "failure") this.listener.onFailure(reply.message);
    else {
      const call = this.pending.get(reply.id);
      this.pending.delete(reply.id);
      if (reply.kind === "answer") call?.resolve(reply.value);
      else call?.reject(new Error(reply.message));
    }
  }
}
