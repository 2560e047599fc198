import type { Answer } from "../../core/queue/answers/held";
import type { MessageOf } from "../../core/queue/answers/protocol";
import { type Decision, decisionOf } from "./decision";
import { type Link, post } from "./link";
import { type CallAtDialog, requestOf } from "./request";

/** A dialog, as Claude Code's hook is asked about it. */
export interface Asked extends CallAtDialog {
  /** The hook's own. Its time does not count while a request that was made through this is open. */
  link: Link;
  /** False once the hook has been abandoned, or is about to run out of time. */
  canWait(): boolean;
}

/** One failure may be a request that timed out while the machine slept. */
const MOST_FAILURES = 2;

/** How long a dialog is held with no window. One that reloads comes back on a new socket. */
const RELOAD_SECONDS = 60;

/** Holds one text of one dialog on every window, and takes the first answer that fits it. */
export class Hold {
  /** Null leaves the dialog to the terminal. */
  readonly ended: Promise<Decision | "changed" | null>;
  private resolve: ((result: Decision | "changed" | null) => void) | null = null;
  private readonly sockets = new Set<string>();
  private secondsAlone = 0;
  private isAwaitingWindow = false;

  /** `lasting` outlives the hook, for what is said once that has returned. */
  constructor(
    private readonly asked: Asked,
    private readonly dialog: MessageOf<"dialog">,
    private readonly lasting: Link,
  ) {
    this.ended = new Promise((resolve) => {
      this.resolve = resolve;
    });
  }

  offerTo(sockets: readonly string[]): void {
    if (!this.resolve) return;
    for (const socket of sockets) if (!this.sockets.has(socket)) void this.holdOn(socket);
  }

  /** The user may edit a plan while it waits, and a window should show and answer the new text. */
  async endIfChanged(): Promise<void> {
    if (this.resolve && this.dialog.request.kind === "approval" && !(await this.isSame(this.lasting)))
      this.end("changed");
  }

  end(result: Decision | "changed" | null): void {
    this.resolve?.(result);
    this.resolve = null;
  }

  /** Tells the windows once it has ended. The one that answered hears its outcome first. */
  private async holdOn(socket: string): Promise<void> {
    const { id } = this.dialog;
    let reported: Promise<unknown> = Promise.resolve();
    this.sockets.add(socket);
    for (let failures = 0; failures < MOST_FAILURES && this.resolve && this.asked.canWait(); ) {
      const response = await this.unlessEnded(post(this.asked.link, socket, this.dialog));
      const isAnswer = response?.kind === "answer" && response.id === id;
      failures = isAnswer || response?.kind === "none" ? 0 : failures + 1;
      if (failures === 0) this.secondsAlone = 0;
      if (!isAnswer) continue;
      const outcome = await this.take(response.answer);
      reported = post(this.lasting, socket, { kind: "outcome", ticket: response.ticket, outcome });
    }
    this.sockets.delete(socket);
    if (this.resolve) return this.awaitWindow();
    await reported;
    await post(this.lasting, socket, { kind: "closed", id });
  }

  /** A hook that has returned cannot take its dialog up again, so it stays until a window is back. */
  private async awaitWindow(): Promise<void> {
    if (this.isAwaitingWindow) return;
    this.isAwaitingWindow = true;
    while (this.resolve && this.sockets.size === 0) {
      if (this.secondsAlone++ >= RELOAD_SECONDS || !this.asked.canWait()) this.end(null);
      else await this.asked.link.waitSecond().catch(() => this.end(null));
    }
    this.isAwaitingWindow = false;
  }

  private unlessEnded<T>(work: Promise<T>): Promise<T | null> {
    return Promise.race([work, this.ended.then(() => null)]);
  }

  private async isSame(link: Link): Promise<boolean> {
    const current = await requestOf(link, this.asked).catch(() => null);
    return JSON.stringify(current) === JSON.stringify(this.dialog.request);
  }

  private async take(answer: Answer): Promise<MessageOf<"outcome">["outcome"]> {
    const { link, input, canWait } = this.asked;
    const decision = decisionOf(this.dialog.request, input, answer);
    if (decision === null) return "invalid";
    const isSame = await this.isSame(link);
    if (!this.resolve || !canWait()) return "gone";
    this.end(isSame ? decision : "changed");
    return isSame ? "arrived" : "changed";
  }
}
