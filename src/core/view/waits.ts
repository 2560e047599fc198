import type { TrackedPlan, TrackedStep } from "../progress/tracked";
import type { Note } from "../session/session";
import type { Stop } from "../session/stop";
import type { SessionSummary } from "../session/summary";
import type { Certainty } from "./panel";

interface Incident {
  /** The same for as long as the incident lasts, and in every window. */
  key: string;
  since: number;
  session: string | null;
  plan: string | null;
  certainty: Certainty;
}

/** One thing that waits on the user. */
export type Wait = Incident & (Stop | { kind: "handoff"; note: Note } | { kind: "step"; step: TrackedStep });

const ORDER: Record<Wait["kind"], number> = { question: 0, approval: 0, permission: 0, error: 1, handoff: 2, step: 3 };

function noteWait(note: Note, session: string, plan: string | null): Wait {
  return { kind: "handoff", key: `note ${note.key}`, since: note.at, session, plan, certainty: "declared", note };
}

function sessionWaits({ id, plan, stop, note, registration }: SessionSummary): Wait[] {
  const certainty = registration?.verified ? "confirmed" : "guessed";
  return [
    ...(stop ? [{ ...stop, session: id, plan, certainty } as const] : []),
    ...(note ? [noteWait(note, id, plan)] : []),
  ];
}

function planWaits({ id, steps, sessions, note, changedAt }: TrackedPlan): Wait[] {
  const session = sessions.at(-1) ?? null;
  const blocked = steps
    .filter(({ status }) => status === "blocked")
    .map(
      (step): Wait => ({
        kind: "step",
        key: `step ${id} ${step.label || step.title}`,
        since: changedAt,
        session,
        plan: id,
        certainty: "declared",
        step,
      }),
    );
  return note ? [noteWait(note, note.session, id), ...blocked] : blocked;
}

export function waitsOf({
  sessions,
  plans,
}: {
  sessions: readonly SessionSummary[];
  plans: readonly TrackedPlan[];
}): Wait[] {
  const byKey = new Map(
    [...sessions.flatMap(sessionWaits), ...plans.flatMap(planWaits)].map((wait) => [wait.key, wait]),
  );
  return [...byKey.values()].sort((a, b) => ORDER[a.kind] - ORDER[b.kind] || a.since - b.since);
}

export const needsYou = (waits: readonly Wait[]): number =>
  waits.filter(({ certainty }) => certainty !== "guessed").length;
