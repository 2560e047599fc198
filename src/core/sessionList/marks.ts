import { memoizeByObject } from "../memoize";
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

type MarksByKind = { [Mark in SessionMark as Mark["kind"]]?: Mark };

const bySession = memoizeByObject((marks: readonly SessionMark[]) => {
  const all = new Map<string, MarksByKind>();
  for (const mark of marks)
    if (mark.kind !== "installed") all.set(mark.session, { ...all.get(mark.session), [mark.kind]: mark });
  return all;
});

export function withMarks(
  sessions: readonly SessionSummary[],
  marks: readonly SessionMark[],
  now: number,
): SessionSummary[] {
  const installedAt = marks.find(({ kind }) => kind === "installed")?.at ?? Number.POSITIVE_INFINITY;
  const countsFrom = Math.max(installedAt, now - READ_KEPT_MS);
  const marksOf = bySession(marks);
  return sessions.map((session) => {
    const { read, unread, name, hidden } = marksOf.get(session.id) ?? {};
    const marked = {
      title: name?.name ?? session.title,
      unread: unread !== undefined || (session.turnEndedAt ?? 0) > (read?.turnEndedAt ?? countsFrom),
      hidden: hidden !== undefined && hidden.at >= (session.promptedAt ?? 0),
    };
    return name || marked.unread || marked.hidden ? { ...session, ...marked } : session;
  });
}
