/** One question of a dialog, in the agent's words. */
export interface AskedQuestion {
  question: string;
  header: string;
  multiSelect: boolean;
  options: { label: string; description: string }[];
}

/** What a dialog asks. Its texts are whole and raw: whoever shows them makes control characters visible. */
export type DialogRequest =
  | { kind: "question"; questions: AskedQuestion[] }
  | {
      kind: "permission";
      tool: string;
      /** Why Claude Code asks, which may be a warning. It must be shown whole. */
      reason: string;
      /** A command, an edit's unified diff, or else the call's input as JSON. */
      format: "command" | "diff" | "json";
      text: string;
      /** The rest of the input, such as an edit's `file_path`. It must be shown too. */
      details: { name: string; value: string }[];
    }
  | { kind: "approval"; plan: string; path: string | null };

/** A dialog that the companion holds open for an answer. No other dialog has its id, however alike the two are. */
export interface HeldDialog {
  id: string;
  session: string;
  request: DialogRequest;
}

/** The answer to one question: the indexes of its chosen options, and free text, which may be empty. */
export interface Choice {
  options: number[];
  text: string;
}

export type Answer =
  /** One for each question, in order. Unless it is `multiSelect`, that is one option or else text. */
  | { kind: "choices"; choices: Choice[] }
  | { kind: "allow" }
  | { kind: "deny"; reason: string }
  | { kind: "approve"; mode: "default" | "acceptEdits" }
  | { kind: "feedback"; text: string };

/** `reason` is a sentence for the user. */
export type Delivery = { arrived: true } | { arrived: false; reason: string };

export interface AnswersState {
  availability: "off" | "unavailable" | "untrusted" | "on";
  /** The dialogs that are known to be on screen now, so at most one for each session. */
  held: HeldDialog[];
  /** The sessions whose dialog this window has answered, until a scan sees it close. */
  answered: string[];
  /** The sessions that take a reply. */
  reachable: string[];
}

/** The most characters in a reply, a reason, feedback or a free answer. */
export const TEXT_LIMIT = 50_000;
