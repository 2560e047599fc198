import { isOlder } from "../../core/base/version";
import type { Session } from "../../core/session/session";

/** The first Claude Code that loads mods, and so the companion. */
const OLDEST_FOR_COMPANION = "2.1.287";

/** Why the companion does nothing in this Claude Code. Null if it is new enough, or its version is unknown. */
export const tooOldNotice = (version: string | null): string | null =>
  version !== null && isOlder(version, OLDEST_FOR_COMPANION)
    ? `Claude Code ${version} is too old for the companion, which needs ${OLDEST_FOR_COMPANION}. Run "claude update".`
    : null;

/** The version of the newest process, or of an ended session that wrote later. A resumed transcript has the old one. */
export function lastVersionOf(sessions: readonly Session[]): string | null {
  const seen = sessions.map(({ header, registration }) => ({
    version: registration?.version ?? header.version,
    at: registration?.startedAt ?? header.activeAt,
  }));
  return seen.sort((a, b) => b.at - a.at).find(({ version }) => version !== null)?.version ?? null;
}
