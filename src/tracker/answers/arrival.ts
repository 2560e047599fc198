import { setTimeout as sleep } from "node:timers/promises";
import { promptText } from "../../agents/claude/prompt";
import { oneLine } from "../../core/base/text";
import { arrivalIn, DROPPED, type Sent } from "../../core/queue/answers/arrival";
import type { Delivery } from "../../core/queue/answers/held";
import { ignore } from "../../system/errors";
import type { ScanService } from "../scan/scanService";
import type { Tracker } from "../tracker";

const LOOK_EVERY_MS = 250;
/** A session takes a queued prompt as soon as it is idle, so one that rests for this many looks has none. */
const LOOKS_AT_REST = 12;

export type AwaitArrival = (sent: Sent) => Promise<Delivery>;

/** Marks the transcript's end before a sending. The wait that follows lasts as long as the session is at work. */
export async function watchTranscript(
  disk: Pick<ScanService, "appended" | "registrationOf">,
  session: string,
  lookEveryMs = LOOK_EVERY_MS,
): Promise<AwaitArrival> {
  let { offset } = await disk.appended(session, null);
  return async (sent) => {
    for (let looksAtRest = 0; looksAtRest < LOOKS_AT_REST; ) {
      await sleep(lookEveryMs, undefined, { ref: false });
      const activity = (await disk.registrationOf(session))?.activity ?? "idle";
      looksAtRest = activity === "idle" || activity === "background" ? looksAtRest + 1 : 0;
      const appended = await disk.appended(session, offset);
      const [delivery] = appended.events.flatMap((event) => arrivalIn(event, sent) ?? []);
      if (delivery) return delivery;
      offset = appended.offset;
    }
    return DROPPED;
  };
}

/**
 * Marks the transcript's end before a paste, and calls back once the user has sent the text or a copy of it. That can
 * take hours, so it looks at each snapshot and not on a timer, until the session ends.
 */
export async function watchForPaste(
  tracker: Pick<Tracker, "scanService" | "subscribe">,
  session: string,
  text: string,
  onArrival: () => void,
): Promise<{ dispose(): void }> {
  const pasted = oneLine(promptText(text));
  let { offset } = await tracker.scanService.appended(session, null);
  let lastLook = Promise.resolve();

  async function look(isLive: boolean): Promise<void> {
    const appended = await tracker.scanService.appended(session, offset);
    offset = appended.offset;
    const hasArrived = appended.events.some((event) => event.kind === "prompt" && oneLine(event.text).includes(pasted));
    if (hasArrived || !isLive) subscription.dispose();
    if (hasArrived) onArrival();
  }

  const subscription = tracker.subscribe(({ sessions }) => {
    const isLive = sessions.some(({ id, registration }) => id === session && registration);
    // A failure of the reader is in the panel already, and the next snapshot looks again.
    lastLook = lastLook.then(() => look(isLive)).catch(ignore);
  });
  return subscription;
}
