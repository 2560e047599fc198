import type { Registration } from "./registry";
import type { Session } from "./session";

/** A session's transcripts, joined with its process if it has one. */
export interface JoinedSession {
  main: Session;
  subagents: readonly Session[];
  id: string;
  configDir: string;
  registration: Registration | null;
  /** Changes whenever one of its transcripts does. */
  revision: string;
}

export const cwdOf = ({ main, registration }: JoinedSession): string => registration?.cwd ?? main.cwd ?? "";
