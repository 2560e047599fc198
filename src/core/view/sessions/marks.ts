import { DAY } from "../../base/time";
import type { SessionSummary } from "../../progress/summary";

/** What the user did with a session in the Sessions view. It holds in every window. */
export type SessionMark = { at: number } & (
  | { kind: "installed" }
  /** The turn is known by the time in its transcript, which may be of another machine's clock. */
  | { kind: "read"; session: string; turnEndedAt: number }
  | { kind: "unread"; session: string }
  /** An empty name brings back the automatic title. */
  | { kind: "name"; session: string; name: string }
  | { kind: "hidden"; session: string }
);

/** No older turn is unread, so its mark can go. */
const READ_KEPT_MS = 90 * DAY;

export const INSTALLED_KEY = "installed";

export const sessionKey = (kind: "read" | "name" | "hidden", session: string): string => `${kind} ${session}`;

/** A mark replaces an earlier one with the same key. */
export const markKey = (mark: SessionMark): string =>
  mark.kind === "installed" ? INSTALLED_KEY : sessionKey(mark.kind === "unread" ? "read" : mark.kind, mark.session);

export const hasMarkExpired = ({ kind, at }: SessionMark, now: number): boolean =>
  kind === "read" && now - at > READ_KEPT_MS;

type MarksByKind = { [Mark in SessionMark as Mark["kind"]]?: Mark };

export interface Marks {
  installedAt: number;
  bySession: ReadonlyMap<string, MarksByKind>;
}

export function marksBySession(marks: readonly SessionMark[]): Marks {
  const bySession = new Map<string, MarksByKind>();
  for (const mark of marks)
    if (mark.kind !== "installed") bySession.set(mark.session, { ...bySession.get(mark.session), [mark.kind]: mark });
  return { installedAt: marks.find(({ kind }) => kind === "installed")?.at ?? Number.POSITIVE_INFINITY, bySession };
}

/** `earlier` has the sessions that this one carries on, the latest first. Their name holds until it gets its own. */
export function withMarks(
  session: SessionSummary,
  { installedAt, bySession }: Marks,
  now: number,
  earlier: readonly string[] = [],
): SessionSummary {
  const countsFrom = Math.max(installedAt, now - READ_KEPT_MS);
  const { read, unread, hidden } = bySession.get(session.id) ?? {};
  const [own, ...inherited] = [session.id, ...earlier].map((id) => bySession.get(id)?.name?.name);
  const name = (own ?? session.name ?? inherited.find((one) => one !== undefined)) || session.name;
  return {
    ...session,
    name,
    title: name ?? session.title,
    unread: unread !== undefined || (session.turnEndedAt ?? 0) > (read?.turnEndedAt ?? countsFrom),
    hidden: hidden !== undefined && hidden.at >= (session.promptedAt ?? 0),
  };
}
