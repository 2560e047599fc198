// A message between threads is copied whole, so a plan that the other side has already is sent as its id.
import type { TrackedPlan } from "../../core/progress/tracked";
import type { Scan } from "../../core/scan";
import type { ScanListener } from "./scanService";

type ScanMessage = Omit<Scan, "plans"> & { plans: (TrackedPlan | string)[] };

export type MessageListener = Omit<ScanListener, "onScan"> & { onScan(message: ScanMessage): void };

export function scanEncoder(): (scan: Scan) => ScanMessage {
  let sent = new Set<TrackedPlan>();
  return (scan) => {
    const plans = scan.plans.map((plan) => (sent.has(plan) ? plan.id : plan));
    sent = new Set(scan.plans);
    return { ...scan, plans };
  };
}

/** It must be given every message of one encoder, in order. */
export function scanDecoder(): (message: ScanMessage) => Scan {
  let received = new Map<string, TrackedPlan>();
  return (message) => {
    const plans = message.plans.flatMap((plan) => (typeof plan === "string" ? (received.get(plan) ?? []) : plan));
    received = new Map(plans.map((plan) => [plan.id, plan]));
    return { ...message, plans };
  };
}
