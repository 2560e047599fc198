// The part of the panel's view model through which the user answers an agent.

export type { Answer } from "../queue/answers/held";

export interface QuestionFields {
  text: string;
  options: { label: string; description: string }[];
  allowsSeveral: boolean;
}

export interface RequestLine {
  text: string;
  change: "added" | "removed" | null;
}

/** A dialog's own choices. `dialog` is the id that the answer is bound to. */
export type DialogForm = { dialog: string } & (
  | { kind: "question"; questions: QuestionFields[] }
  | { kind: "permission"; tool: string; reason: string; lines: RequestLine[]; details: string[] }
  /** `sendsComments` labels the button that requests changes, if the plan has comments for it to send. */
  | { kind: "approval"; question: string; plan: string; sendsComments?: string }
);

/** A box for a prompt of the user's. */
export interface ReplyBox {
  /** What is typed belongs to it. */
  id: string;
  session: string;
  /** Such as `Reply to “Rate limiter”`. */
  title: string;
  /** Sent before what is typed. */
  opening: string;
  /** What the box holds at first. */
  text: string;
  /** The review comments that follow what is typed, which may then be nothing. */
  comments: { ids: string[]; label: string } | null;
}

/** How one click on a form's button ended. */
export interface AttemptOutcome {
  attempt: string;
  /** Null if it arrived, or is on its way. */
  problem: string | null;
  isPending?: true;
}
