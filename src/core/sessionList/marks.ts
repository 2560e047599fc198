import type { SessionSummary } from "../session/summary";
import { DAY } from "../time";

/** What the user did with a session in the Sessions view. It holds in every window. */
export type SessionMark = { at: number } & (
  | { kind: "installed" }
  /** The turn is known by the time in its transcript, which may be of another machine's clock. */
  | { kind: "read"; session: string; turnEndedAt: number }
  | { kind: "unread"; session: string }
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

export const hasExpired = ({ kind, at }: SessionMark, now: number): boolean =>
  kind === "read" && now - at > READ_KEPT_MS;

export function withMarks(
  sessions: readonly SessionSummary[],
  marks: readonly SessionMark[],
  now: number,
): SessionSummary[] {
  const byKey = new Map(marks.map((mark) => [markKey(mark), mark]));
  const countsFrom = Math.max(byKey.get(INSTALLED_KEY)?.at ?? Number.POSITIVE_INFINITY, now - READ_KEPT_MS);
  return sessions.map((session) => {
    const read = byKey.get(sessionKey("read", session.id));
    const name = byKey.get(sessionKey("name", session.id));
    const hidden = byKey.get(sessionKey("hidden", session.id));
    const readUntil = read?.kind === "read" ? read.turnEndedAt : countsFrom;
    return {
      ...session,
      title: name?.kind === "name" ? name.name : session.title,
      unread: read?.kind === "unread" || (session.turnEndedAt ?? 0) > readUntil,
      hidden: hidden !== undefined && hidden.at >= (session.promptedAt ?? 0),
    };
  });
}
