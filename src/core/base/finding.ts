import { lineExcerpt } from "./secrets";
import type { Subject } from "./subject";

/** A contradiction between what is claimed and what happened. The panel lists these under "Worth a look". */
export interface Finding {
  code: string;
  /** The same in every window and for as long as the cause lasts, since a dismissal names it. */
  key: string;
  message: string;
  /** The message in a few words, for the row of the file or check that it is about. */
  brief?: string;
  proof: string;
  /** The work behind a finding that the rest of its turn may well clear, as a fix clears a failed test. */
  cause?: { session: string; at: number };
  show:
    | { kind: "step"; line: number }
    | { kind: "diff" }
    | { kind: "session"; id: string }
    | { kind: "url"; url: string }
    | { kind: "files"; paths: string[] }
    /** These two open a receipt's diff of a file, and a command's output. */
    | { kind: "change"; subject: Subject; path: string }
    | { kind: "output"; session: string; call: string };
}

const QUOTE_LENGTH = 120;
export const NAMES_SHOWN = 3;

export const quote = (text: string): string => lineExcerpt(text, QUOTE_LENGTH);

export const listed = (names: readonly string[]): string =>
  names.slice(0, NAMES_SHOWN).join(", ") +
  (names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "");
