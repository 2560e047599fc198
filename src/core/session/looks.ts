// When the user looked at each session in the panel.

const SESSIONS_KEPT = 200;

export interface Looks {
  /** The last look at each session, the oldest first. */
  last: [session: string, at: number][];
  /** The session that the user is with, and the look before they came to it. */
  visit: { session: string; previousLook: number } | null;
}

export const NO_LOOKS: Looks = { last: [], visit: null };

const lastLookAt = ({ last }: Looks, session: string): number => last.find(([id]) => id === session)?.[1] ?? 0;

/** Where "since you last looked" starts. It is 0 for a session that the user had not looked at. */
export const previousLookAt = (looks: Looks, session: string): number =>
  looks.visit?.session === session ? looks.visit.previousLook : lastLookAt(looks, session);

/** A visit lasts until the user looks at another session, or looks away for `awayMs` if that is not 0. */
export function lookAt(looks: Looks, session: string, now: number, awayMs: number): Looks {
  const previousLook = lastLookAt(looks, session);
  const hasStayed = looks.visit?.session === session && (awayMs === 0 || now - previousLook < awayMs);
  return {
    last: [...looks.last.filter(([id]) => id !== session).slice(1 - SESSIONS_KEPT), [session, now]],
    visit: hasStayed ? looks.visit : { session, previousLook },
  };
}
