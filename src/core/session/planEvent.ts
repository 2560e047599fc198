export type Verdict =
  | { kind: "pending" }
  | { kind: "approved" }
  /** `afterEsc`: the feedback is the prompt that followed. */
  | { kind: "rejected"; feedback: string | null; afterEsc?: true }
  | { kind: "denied"; reason: string }
  /** The call was an error, and the user saw nothing. */
  | { kind: "failed" };

export interface Stamp {
  /** The id of the call or entry behind it. A fork copies these, so a copied event is known for the same one. */
  key: string;
  at: number;
}

/** Something that happened to a plan. */
export type PlanEvent = Stamp &
  (
    | { kind: "planning"; on: boolean }
    /** An edit of any Markdown file. The text is known only for the session's plan, which is a `draft` in plan mode. */
    | { kind: "edited"; path: string; text: string | null; draft: boolean }
    | { kind: "presented"; path: string | null; text: string; verdict: Verdict }
    | { kind: "continued"; text: string; from: string | null }
    | { kind: "reminded"; path: string; text: string | null }
    /** The session's work follows the steps of a file that it was given. With no session, a tracked file's next plan. */
    | { kind: "carriedOut"; path: string; text: string }
    /** A prompt named this file, perhaps by a relative path. */
    | { kind: "mentioned"; path: string }
    /** Once `stopped`, it only keeps the plan known. */
    | { kind: "tracked"; path: string; stopped?: true }
  );
