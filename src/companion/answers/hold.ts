import type { Answer } from "../../core/answers/held";
import type { MessageOf } from "../../core/answers/protocol";
import type { Fields } from "../../core/fields";
import { type Decision, decisionOf } from "./decision";
import { type Link, post } from "./link";
import { requestOf } from "./request";

/** A dialog, as Claude Code's hook is asked about it. */
export interface Asked {
  tool: string;
  input: Fields;
  /** The hook's own. Its time does not count while a request that was made through this is open. */
  link: Link;
  /** False once the hook has been abandoned, or is about to run out of time. */
  canWait(): boolean;
}

/** One failure may be a request that timed out while the machine slept. */
const MOST_FAILURES = 2;

/** Holds one text of one dialog on every window, and takes the first answer that fits it. */
export class Hold {
  /** Null leaves the dialog to the terminal. */
  readonly ended: Promise<Decision | "changed" | null>;
  private resolve: ((result: Decision | "changed" | null) => void) | null = null;
  private readonly sockets = new Set<string>();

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
      if (!isAnswer) continue;
      const outcome = await this.take(response.answer);
      reported = post(this.lasting, socket, { kind: "outcome", ticket: response.ticket, outcome });
    }
    this.sockets.delete(socket);
    if (this.sockets.size === 0) this.end(null);
    if (this.resolve) return;
    await reported;
    await post(this.lasting, socket, { kind: "closed", id });
  }

  private unlessEnded<T>(work: Promise<T>): Promise<T | null> {
    return Promise.race([work, this.ended.then(() => null)]);
  }

  private async isSame(link: Link): Promise<boolean> {
    const current = await requestOf(link, this.asked.tool, this.asked.input).catch(() => null);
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
