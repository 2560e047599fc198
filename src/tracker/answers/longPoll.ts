import { randomUUID } from "node:crypto";
import type { Outcome, Response } from "../../core/queue/answers/protocol";
import type { Exchange } from "../../system/sockets";

/** Claude Code 2.1.296 cuts a request at 30 s. */
export const RENEW_AFTER_MS = 20_000;
/** For the companion to renew a request, or to report an outcome. */
export const PATIENCE_MS = 5000;

/** A request that the companion keeps renewing. What is sent between two of them waits for the next. */
export class LongPoll {
  private exchange: Exchange | null = null;
  private timer: NodeJS.Timeout | undefined;
  private readonly unsent = new Map<string, Response>();
  private readonly tickets = new Map<string, (outcome: Outcome) => void>();

  /** `onLost`: the companion has gone away, or has not renewed it. */
  constructor(private readonly onLost: () => void) {}

  renew(exchange: Exchange): void {
    // Two processes may have one session open. The first keeps it.
    if (this.exchange) {
      exchange.respond({ kind: "taken" });
      return;
    }
    this.exchange = exchange;
    exchange.onAbort(() => this.exchange === exchange && this.onLost());
    this.schedule(RENEW_AFTER_MS, () => this.respond({ kind: "none" }));
    this.flush();
  }

  send(responseFor: (ticket: string) => Response): Promise<Outcome> {
    const ticket = randomUUID();
    return new Promise((resolve) => {
      const timeout = setTimeout(() => this.settle(ticket, "unconfirmed"), PATIENCE_MS);
      this.tickets.set(ticket, (outcome) => {
        clearTimeout(timeout);
        resolve(outcome);
      });
      this.unsent.set(ticket, responseFor(ticket));
      this.flush();
    });
  }

  settle(ticket: string, outcome: Outcome): void {
    this.tickets.get(ticket)?.(outcome);
    this.tickets.delete(ticket);
    this.unsent.delete(ticket);
  }

  /** `outcome` is that of whatever is still on its way. */
  close(outcome: Outcome): void {
    this.respond({ kind: "none" });
    clearTimeout(this.timer);
    for (const ticket of [...this.tickets.keys()]) this.settle(ticket, outcome);
  }

  private flush(): void {
    const [next] = this.unsent;
    if (!next || !this.exchange) return;
    this.unsent.delete(next[0]);
    this.respond(next[1]);
  }

  private respond(response: Response): void {
    this.exchange?.respond(response);
    this.exchange = null;
    this.schedule(PATIENCE_MS, this.onLost);
  }

  private schedule(ms: number, run: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(run, ms);
  }
}
