import type { ReplyBox } from "../src/core/view/forms";

/** What the user has put into a form. */
export interface Draft {
  /** By question. Other forms have one text. */
  texts: Record<number, string>;
  choices: Record<number, number[]>;
  isRefusing: boolean;
  /** Null for a dialog's form. */
  box: ReplyBox | null;
  /** The latest sending, by which the view tells its outcome. */
  attempt: string | null;
  state: "editing" | "sending" | "sent";
  problem: string | null;
}

/** By the id of the dialog or the reply box. */
export type Drafts = Record<string, Draft>;
