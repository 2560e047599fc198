import { setTimeout as sleep } from "node:timers/promises";
import { arrivalIn, DROPPED, type Sent } from "../../core/queue/answers/arrival";
import type { Delivery } from "../../core/queue/answers/held";
import type { ScanService } from "../scan/scanService";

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
