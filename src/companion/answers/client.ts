import type { Fields } from "../../core/base/fields";
import { isOlder } from "../../core/base/version";
import { MESSAGE_LENGTH, OLDEST_FOR_ANSWERS } from "../../core/queue/answers/protocol";
import { asPrompt } from "../../core/queue/answers/wording";
import type { Decision } from "./decision";
import { type Asked, Hold } from "./hold";
import { findSockets, type Link, post } from "./link";
import { reasonOf, requestOf, type Verdict } from "./request";

/** A busy session keeps a prompt for later, so one that is not refused in this time is queued. */
const REFUSED_WITHIN_MS = 200;

function submit(link: Link, reply: string): Promise<boolean> {
  const queued = new Promise<boolean>((resolve) => link.after(REFUSED_WITHIN_MS, () => resolve(true)));
  return Promise.race([link.submit(asPrompt(reply)).catch(() => false), queued]);
}

/** Takes one window's replies until it stops listening, or `/clear` or `/resume` changes the session. */
async function readInbox(link: Link, socket: string, session: string): Promise<void> {
  for (let isCurrent = true; isCurrent; ) {
    const response = await post(link, socket, { kind: "inbox", session });
    if (response?.kind !== "none" && response?.kind !== "reply") return;
    isCurrent = (await link.sessionId()) === session;
    if (response.kind === "none") continue;
    const isOurs = isCurrent && response.session === session;
    const outcome = !isOurs ? "unreachable" : (await submit(link, response.text)) ? "arrived" : "refused";
    await post(link, socket, { kind: "outcome", ticket: response.ticket, outcome });
  }
}

const LOOK_EVERY_MS = 2000;

/** A call of the main agent that has no result yet. */
interface OpenCall {
  tool: string;
  input: Fields;
  reason: string | null;
  hold: Hold | null;
}

const ignore = (): void => {};

/** The companion's end of the channel. While no window listens, it only looks for one. */
export class Client {
  private link: Link | null = null;
  private takesReplies = false;
  private readonly calls = new Map<string, OpenCall>();
  private readonly inboxes = new Set<string>();

  /** The client starts only where a person is at the prompt: under `claude -p`, a held dialog would hang the run. */
  start(link: Link, version: string, { takesReplies }: { takesReplies: boolean }): void {
    if (this.link || isOlder(version, OLDEST_FOR_ANSWERS)) return;
    this.link = link;
    this.takesReplies = takesReplies;
    const look = (): void => {
      this.connect(link).catch(ignore);
      link.after(LOOK_EVERY_MS, look);
    };
    link.after(0, look);
  }

  /** Runs a call of the main agent. Nothing else tells that its dialog was answered in the terminal. */
  async during<T>(id: string, tool: string, input: Fields, run: () => Promise<T>): Promise<T> {
    const call: OpenCall = { tool, input, reason: null, hold: null };
    this.calls.set(id, call);
    try {
      return await run();
    } finally {
      this.calls.delete(id);
      call.hold?.end(null);
    }
  }

  /** Keeps why Claude Code asks about a call, which the request for its dialog does not say. */
  explain(id: string, verdict: Verdict): void {
    const call = this.calls.get(id);
    if (call) call.reason = reasonOf(verdict);
  }

  /** A window's decision on a dialog of the main agent. Never rejects: null leaves the dialog to the terminal. */
  decide(asked: Omit<Asked, "reason">): Promise<Decision | null> {
    return this.hold(asked).catch(() => null);
  }

  private async hold(hook: Omit<Asked, "reason">): Promise<Decision | null> {
    const [id, call] = this.callOf(hook.tool, hook.input) ?? [];
    if (!this.link || !id || !call) return null;
    const asked = { ...hook, reason: call.reason };
    const { link } = asked;
    for (;;) {
      const sockets = await findSockets(link);
      const request = sockets.length > 0 && (await requestOf(link, asked));
      if (!request) return null;
      const session = await link.sessionId();
      const dialog = { kind: "dialog", id: crypto.randomUUID(), session, call: id, request } as const;
      if (!this.calls.has(id) || JSON.stringify(dialog).length > MESSAGE_LENGTH) return null;
      call.hold?.end(null);
      call.hold = new Hold(asked, dialog, this.link);
      call.hold.offerTo(sockets);
      const result = await call.hold.ended;
      // A text that has changed is another dialog.
      if (result !== "changed") return result;
    }
  }

  /** The request names no call. Claude Code may add to an input, so that decides only between calls of one tool. */
  private callOf(tool: string, input: Fields): [string, OpenCall] | undefined {
    const ofTool = [...this.calls].filter(([, call]) => call.tool === tool);
    const hasInput = ([, call]: [string, OpenCall]): boolean =>
      Object.entries(input).every(([name, value]) => JSON.stringify(call.input[name]) === JSON.stringify(value));
    const matches = ofTool.length > 1 ? ofTool.filter(hasInput) : ofTool;
    return matches.length === 1 ? matches[0] : undefined;
  }

  private async connect(link: Link): Promise<void> {
    const sockets = await findSockets(link);
    if (sockets.length === 0) return;
    for (const { hold } of this.calls.values()) {
      await hold?.endIfChanged();
      hold?.offerTo(sockets);
    }
    if (!this.takesReplies) return;
    const session = await link.sessionId();
    for (const socket of sockets) {
      const inbox = `${session} ${socket}`;
      if (this.inboxes.has(inbox)) continue;
      this.inboxes.add(inbox);
      void readInbox(link, socket, session)
        .catch(ignore)
        .then(() => this.inboxes.delete(inbox));
    }
  }
}
