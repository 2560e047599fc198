/** What the panel shows: a plan with its sessions, or a session in its own right. */
export type Subject = { kind: "plan"; id: string } | { kind: "session"; id: string };

/** The commands that the panel has buttons for, without their `waypoint.`. */
export type PanelCommand =
  | "pin"
  | "trackPlan"
  | "showEvidence"
  | "showTimeline"
  | "showRevision"
  | "showChangesSinceApproval"
  | "copyStatus"
  | "dismissDigest";

/** What the user asked for in the panel. */
export type Intent =
  | { kind: "openPlanFile"; plan: string; line: number | null }
  | { kind: "openLink"; url: string }
  | { kind: "goToSession"; session: string }
  | { kind: "resume"; session: string }
  /** Puts text into a session's prompt, for the user to finish and send. */
  | { kind: "paste"; session: string; text: string }
  | { kind: "dismiss"; key: string }
  | { kind: "signIn"; host: string }
  /** Each of these takes a pull request's URL. */
  | { kind: "allowHost"; url: string }
  | { kind: "trackPull"; url: string }
  | { kind: "untrackPull"; url: string }
  | { kind: "copyLink"; url: string }
  | { kind: "pinSubject"; subject: Subject }
  | { kind: "openFiles"; paths: string[] }
  | { kind: "correctStep"; plan: string; line: number }
  | { kind: "command"; name: PanelCommand; plan?: string }
  | { kind: "openSettings"; setting: string };

/** The page says `ready` each time it loads, and the host answers with the whole view. */
export type PageMessage = { kind: "ready" } | Intent;
