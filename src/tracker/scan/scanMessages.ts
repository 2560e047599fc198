// A message between threads is copied whole, so what the other side has already is left out.

import type { SessionSummary } from "../../core/progress/summary";
import type { TrackedPlan } from "../../core/progress/tracked";
import type { Scan } from "../../core/queue/scan";
import type { ScanListener } from "./scanService";

/** A member that was in the last list is sent as its position there. */
type Members<T> = (T | number)[];
type ScanMessage = Partial<Omit<Scan, "plans" | "sessions">> & {
  plans: Members<TrackedPlan>;
  sessions: Members<SessionSummary>;
};

export type MessageListener = Omit<ScanListener, "onScan"> & { onScan(message: ScanMessage): void };

function encodeList<T>(list: readonly T[], last: readonly T[] = []): Members<T> {
  const positions = new Map(last.map((member, position) => [member, position]));
  return list.map((member) => positions.get(member) ?? member);
}

const decodeList = <T extends object>(members: Members<T>, last: readonly T[] = []): T[] =>
  members.flatMap((member) => (typeof member === "number" ? (last[member] ?? []) : [member]));

export function scanEncoder(): (scan: Scan) => ScanMessage {
  let last: Scan | undefined;
  return (scan) => {
    const changed = Object.entries(scan).filter(([field, value]) => last?.[field as keyof Scan] !== value);
    const lists = { plans: encodeList(scan.plans, last?.plans), sessions: encodeList(scan.sessions, last?.sessions) };
    last = scan;
    return { ...Object.fromEntries(changed), ...lists };
  };
}

/** The decoder must be given every message of one encoder, in order. */
export function scanDecoder(): (message: ScanMessage) => Scan {
  let last: Scan | undefined;
  return (message) => {
    const lists = {
      plans: decodeList(message.plans, last?.plans),
      sessions: decodeList(message.sessions, last?.sessions),
    };
    last = { ...last, ...message, ...lists } as Scan;
    return last;
  };
}
