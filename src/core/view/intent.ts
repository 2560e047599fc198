import type { Answer } from "../queue/answers/held";
import type { ReceiptQuery } from "../receipt/receipt";
import type { Reviewable } from "../receipt/review/reviewed";

/** The commands that the panel has buttons for, without their `waypoint.`. */
export type PanelCommand =
  | "pin"
  | "trackPlan"
  | "showEvidence"
  | "showTimeline"
  | "showRevision"
  | "showChangesSinceApproval"
  | "copyStatus"
  | "showComments"
  | "sendComments"
  | "requestChanges"
  | "dismissDigest";

export type SpanName = "turn" | "since" | "session" | "plan";

/** What the user asked for in the panel. */
export type Intent =
  | { kind: "openPlanFile"; plan: string; line: number | null }
  | { kind: "openLink"; url: string }
  | { kind: "goToSession"; session: string }
  | { kind: "showSession"; session: string }
  /** Shows a wait that has no session. */
  | { kind: "showWait"; key: string }
  | { kind: "resume"; session: string }
  /** Puts text into a session's prompt, for the user to finish and send. */
  | { kind: "paste"; session: string; text: string }
  /** The view tells how each `attempt` ended. */
  | { kind: "answer"; attempt: string; dialog: string; answer: Answer }
  /** The feedback on a card as it is typed, so that the Request Changes command sends it too. */
  | { kind: "draftFeedback"; attempt: string; dialog: string; text: string }
  | { kind: "reply"; attempt: string; session: string; text: string; comments: string[] }
  | { kind: "seeAnswersOffer"; key: string }
  | { kind: "settleAnswersOffer"; isAccepted: boolean }
  | { kind: "dismiss"; key: string }
  | { kind: "signIn"; host: string }
  /** Each of these takes a pull request's URL. */
  | { kind: "allowHost"; url: string }
  | { kind: "trackPull"; url: string }
  | { kind: "untrackPull"; url: string }
  | { kind: "copyLink"; url: string }
  | { kind: "openFiles"; paths: string[] }
  /** With no path, all files in the multi-file diff. */
  | { kind: "openDiff"; query: ReceiptQuery; path: string | null }
  | { kind: "openOutput"; session: string; call: string }
  | { kind: "setReviewed"; item: Reviewable; isReviewed: boolean }
  | { kind: "chooseSpan"; span: SpanName }
  | { kind: "correctStep"; plan: string; line: number }
  | { kind: "command"; name: PanelCommand; plan?: string }
  | { kind: "openSettings"; setting: string };

/** The page says `ready` each time it loads, and the host answers with the whole view. */
export type PageMessage = { kind: "ready" } | Intent;
