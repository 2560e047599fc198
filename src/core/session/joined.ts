import type { Registration } from "./registry";
import type { Session } from "./session";

/** A session's transcripts, joined with its process if it has one. */
export interface JoinedSession {
  main: Session;
  /** Its workflows' agents and its teammates too. */
  subagents: readonly Session[];
  id: string;
  /** The ids that it had before it moved to the background. */
  formerIds: readonly string[];
  configDir: string;
  registration: Registration | null;
  /** Changes whenever one of its transcripts does. */
  revision: string;
}

export const cwdOf = ({ main, registration }: JoinedSession): string => registration?.cwd ?? main.cwd ?? "";
