import type { Snapshot } from "./snapshot";
import { answeredIn } from "./waits";

/** A place that Go to Next Waiting stops at: a live session, or else a wait's row in the panel. */
export type Destination = { kind: "session" | "row"; id: string };

/** The stop after `last`, in the queue's order and each session once. When `last` no longer waits, the first. */
export function nextDestination(snapshot: Snapshot, last: Destination | undefined): Destination | undefined {
  const all = snapshot.waits.map((wait): Destination => {
    const session = wait.kind === "pull" ? null : answeredIn(wait, snapshot);
    return session === null ? { kind: "row", id: wait.key } : { kind: "session", id: session };
  });
  const stops = [...new Map(all.map((one) => [one.id, one])).values()];
  return stops[stops.findIndex(({ id }) => id === last?.id) + 1] ?? stops[0];
}
