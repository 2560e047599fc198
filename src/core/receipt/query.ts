import type { Subject } from "../base/subject";

/** A part of a session's or a plan's work. */
export type Span = {
  /** The span as it stood at this time. */
  until?: number;
} & (
  | { kind: "all" }
  /** From 1. Null for the last. */
  | { kind: "turn"; number: number | null }
  | { kind: "since"; at: number }
  | { kind: "step"; line: number }
);

export interface ReceiptQuery {
  subject: Subject;
  span: Span;
}
