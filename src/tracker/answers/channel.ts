import { existsSync } from "node:fs";
import * as v from "valibot";
import { stripControls } from "../../core/base/text";
import type { SessionSummary } from "../../core/progress/summary";
import type { Sent } from "../../core/queue/answers/arrival";
import {
  type Answer,
  type AnswersState,
  type Delivery,
  type HeldDialog,
  TEXT_LIMIT,
} from "../../core/queue/answers/held";
import { answerLine, replyLine } from "../../core/queue/answers/logLine";
import {
  AnswerSchema,
  deliveryOf,
  type Message,
  type MessageOf,
  type Outcome,
} from "../../core/queue/answers/protocol";
import type { Registration } from "../../core/session/registry";
import { causeOf, ignore } from "../../system/errors";
import { type Exchange, removeStaleSockets, type SocketServer, serve } from "../../system/sockets";
import type { AwaitArrival } from "./arrival";
import { LongPoll } from "./longPoll";

interface ChannelOptions {
  sessions(): readonly Pick<SessionSummary, "id" | "registration" | "callOnScreen">[];
  /** Reads the registry afresh. */
  registrationOf(session: string): Promise<Registration | null>;
  watchTranscript(session: string): Promise<AwaitArrival>;
  /** What `state` gives may have changed. */
  onChange(): void;
  log(line: string): void;
}

interface Held {
  dialog: HeldDialog;
  call: string;
  poll: LongPoll;
  /** The registry's time for the wait that its dialog opened. */
  shownAt: number | null;
}

/** A window's end of the channel: it listens, knows which held dialogs are on screen, and sends to them. */
export class Channel {
  private readonly servers = new Map<string, SocketServer>();
  private readonly problems = new Map<string, string>();
  private readonly dialogs = new Map<string, Held>();
  private readonly inboxes = new Map<string, LongPoll>();
  /** Each session's last call that this window answered. */
  private readonly answeredCalls = new Map<string, string>();
  private configDirs: readonly string[] = [];
  private opening: Promise<void> = Promise.resolve();

  constructor(private readonly options: ChannelOptions) {}

  get isListening(): boolean {
    return this.servers.size > 0;
  }

  get state(): Pick<AnswersState, "held" | "answered" | "reachable"> {
    const held = [...this.dialogs.values()].filter((one) => this.isOnScreen(one)).map(({ dialog }) => dialog);
    // A later request of one call has replaced the earlier.
    const latest = new Map(held.map((dialog) => [dialog.session, dialog]));
    const answered = [...this.answeredCalls].flatMap(([session, call]) =>
      this.options.sessions().some(({ id, callOnScreen }) => id === session && callOnScreen?.id === call)
        ? session
        : [],
    );
    return { held: [...latest.values()], answered, reachable: [...this.inboxes.keys()] };
  }

  /** Listens for these config dirs and no others. Calling it again restores a socket that failed or was deleted. */
  listen(configDirs: readonly string[]): Promise<void> {
    this.configDirs = configDirs;
    this.closeUnwanted();
    this.opening = this.opening.then(async () => {
      for (const configDir of this.configDirs) if (!this.servers.has(configDir)) await this.open(configDir);
      this.closeUnwanted();
      this.options.onChange();
    });
    return this.opening;
  }

  async answer(id: string, answer: Answer): Promise<Delivery> {
    const held = this.dialogs.get(id);
    const { success, issues, output } = v.safeParse(AnswerSchema, answer);
    if (!held || !success) {
      const delivery = deliveryOf(!held ? "gone" : issues?.[0].type === "max_length" ? "tooLong" : "invalid");
      this.options.log(`An answer was refused. ${delivery.arrived ? "" : delivery.reason}`);
      return delivery;
    }
    const sent = { kind: "answer", call: held.call, answer: output } as const;
    const delivery = await this.deliver(held.dialog.session, sent, async () => {
      if (!(await this.isStillOnScreen(held))) return "gone";
      const outcome = await held.poll.send((ticket) => ({ kind: "answer", ticket, id, answer: output }));
      if (outcome === "arrived") this.answeredCalls.set(held.dialog.session, held.call);
      if (outcome === "arrived" || outcome === "changed") this.drop(this.dialogs, id, "gone");
      return outcome;
    });
    this.options.log(answerLine(held.dialog, output, delivery));
    return delivery;
  }

  async send(session: string, text: string): Promise<Delivery> {
    if (text.length > TEXT_LIMIT) return deliveryOf("tooLong");
    if (stripControls(text).trim() === "") return deliveryOf("empty");
    const delivery = await this.deliver(
      session,
      { kind: "reply", text },
      async () =>
        this.inboxes.get(session)?.send((ticket) => ({ kind: "reply", ticket, session, text })) ?? "unreachable",
    );
    this.options.log(replyLine(session, text, delivery));
    return delivery;
  }

  /** The companion's "arrived" only says that it has handed the text to Claude Code. */
  private async deliver(session: string, sent: Sent, handOver: () => Promise<Outcome>): Promise<Delivery> {
    try {
      const awaitArrival = await this.options.watchTranscript(session);
      const outcome = await handOver();
      return outcome === "arrived" ? await awaitArrival(sent) : deliveryOf(outcome);
    } catch (error) {
      this.options.log(`The transcript of session ${session} could not be read: ${causeOf(error)}.`);
      return deliveryOf("unconfirmed");
    }
  }

  /**
   * An answer in the terminal ends no request until its call has run. So the transcript and the registry must show the
   * call at a dialog, and still in the same wait: a later one is another dialog's.
   */
  private isOnScreen(held: Held): boolean {
    const session = this.options.sessions().find(({ id }) => id === held.dialog.session);
    if (!session?.registration || session.callOnScreen?.id !== held.call) return false;
    const { changedAt } = session.registration;
    // An older time may be the previous dialog's, which the registry is about to replace.
    if (changedAt >= session.callOnScreen.askedAt) held.shownAt ??= changedAt;
    return held.shownAt === null || held.shownAt === changedAt;
  }

  /** The last scan may not have seen an answer in the terminal yet. */
  private async isStillOnScreen(held: Held): Promise<boolean> {
    const now = await this.options.registrationOf(held.dialog.session).catch(() => null);
    const isWaiting = now?.activity === "permission" || now?.activity === "question";
    const isHeld = this.dialogs.get(held.dialog.id) === held;
    return isWaiting && isHeld && this.isOnScreen(held) && (held.shownAt ?? now.changedAt) === now.changedAt;
  }

  private async open(configDir: string): Promise<void> {
    try {
      this.servers.set(configDir, await serve(configDir, (message, exchange) => this.receive(message, exchange)));
      // Only once: another machine's socket in a shared folder looks stale too, and its window restores it.
      if (this.problems.get(configDir) !== "") removeStaleSockets(configDir).catch(ignore);
      this.problems.set(configDir, "");
    } catch (error) {
      const problem = `Answering from the panel is unavailable for ${configDir}: ${causeOf(error)}.`;
      if (this.problems.get(configDir) !== problem) this.options.log(problem);
      this.problems.set(configDir, problem);
    }
  }

  private closeUnwanted(): void {
    for (const [configDir, server] of this.servers) {
      if (this.configDirs.includes(configDir) && existsSync(server.path)) continue;
      server.close();
      this.servers.delete(configDir);
    }
    if (this.isListening) return;
    for (const polls of [this.dialogs, this.inboxes])
      for (const key of polls.keys()) this.drop(polls, key, "unconfirmed");
  }

  private receive(message: Message, exchange: Exchange): void {
    if (message.kind === "dialog") this.hold(message, exchange);
    else if (message.kind === "inbox") this.openInbox(message.session, exchange);
    else if (message.kind === "ping") exchange.respond({ kind: "pong", sessions: [...this.inboxes.keys()] });
    else {
      if (message.kind === "closed") this.drop(this.dialogs, message.id, "gone");
      else this.settle(message);
      exchange.respond({ kind: "none" });
    }
  }

  private settle({ ticket, outcome }: MessageOf<"outcome">): void {
    for (const one of [...this.dialogs.values(), ...this.inboxes.values()]) pollOf(one).settle(ticket, outcome);
  }

  /** A renewal cannot change the text that an id stands for. */
  private hold({ id, session, call, request }: MessageOf<"dialog">, exchange: Exchange): void {
    const known = this.dialogs.get(id);
    const poll = known?.poll ?? new LongPoll(() => this.drop(this.dialogs, id, "unconfirmed"));
    poll.renew(exchange);
    if (known) return;
    this.dialogs.set(id, { dialog: { id, session, request }, call, poll, shownAt: null });
    this.options.onChange();
  }

  private openInbox(session: string, exchange: Exchange): void {
    const known = this.inboxes.get(session);
    const poll = known ?? new LongPoll(() => this.drop(this.inboxes, session, "unconfirmed"));
    poll.renew(exchange);
    if (known) return;
    this.inboxes.set(session, poll);
    this.options.onChange();
  }

  private drop(polls: Map<string, Held> | Map<string, LongPoll>, key: string, outcome: Outcome): void {
    const one = polls.get(key);
    if (!one) return;
    polls.delete(key);
    pollOf(one).close(outcome);
    this.options.onChange();
  }
}

const pollOf = (one: Held | LongPoll): LongPoll => (one instanceof LongPoll ? one : one.poll);
