import { asPrompt } from "../../core/queue/answers/wording";
import { type Link, post } from "./link";

/** A busy session keeps a prompt for later, so one that is not refused in this time is queued. */
const REFUSED_WITHIN_MS = 200;

function submit(link: Link, reply: string): Promise<boolean> {
  const queued = new Promise<boolean>((resolve) => link.after(REFUSED_WITHIN_MS, () => resolve(true)));
  return Promise.race([link.submit(asPrompt(reply)).catch(() => false), queued]);
}

/** Takes one window's replies until it stops listening, or `/clear` or `/resume` changes the session. */
export async function readInbox(link: Link, socket: string, session: string): Promise<void> {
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
