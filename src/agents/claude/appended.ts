import { createReadStream, existsSync, statSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import type { SessionEvent } from "../../core/session/events";
import { eventsOf } from "./transcript/entries";
import { parseLine } from "./transcript/line";

export interface Appended {
  events: SessionEvent[];
  /** Where the next read starts. */
  offset: number;
}

/** The events of the whole lines from `offset` on, or with no offset only the transcript's end. A new session has no file. */
export async function readAppended(transcript: string | null, offset: number | null): Promise<Appended> {
  if (transcript === null || !existsSync(transcript)) return { events: [], offset: offset ?? 0 };
  if (offset === null) return { events: [], offset: statSync(transcript).size };
  const bytes = await buffer(createReadStream(transcript, { start: offset }));
  const length = bytes.lastIndexOf("\n") + 1;
  return {
    events: bytes
      .toString("utf8", 0, length)
      .split("\n")
      .flatMap((line) => parseLine(line).records.flatMap(eventsOf)),
    offset: offset + length,
  };
}
