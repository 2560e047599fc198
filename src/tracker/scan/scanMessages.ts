// A message between threads is copied whole, so a plan that the other side has already is sent as its last position.
import type { TrackedPlan } from "../../core/progress/tracked";
import type { Scan } from "../../core/scan";
import type { ScanListener } from "./scanService";

type ScanMessage = Omit<Scan, "plans"> & { plans: (TrackedPlan | number)[] };

export type MessageListener = Omit<ScanListener, "onScan"> & { onScan(message: ScanMessage): void };

export function scanEncoder(): (scan: Scan) => ScanMessage {
  let sent = new Map<TrackedPlan, number>();
  return (scan) => {
    const plans = scan.plans.map((plan) => sent.get(plan) ?? plan);
    sent = new Map(scan.plans.map((plan, position) => [plan, position]));
    return { ...scan, plans };
  };
}

/** It must be given every message of one encoder, in order. */
export function scanDecoder(): (message: ScanMessage) => Scan {
  let received: TrackedPlan[] = [];
  return (message) => {
    received = message.plans
      .map((plan) => (typeof plan === "number" ? received[plan] : plan))
      .filter((plan) => plan !== undefined);
    return { ...message, plans: received };
  };
}
