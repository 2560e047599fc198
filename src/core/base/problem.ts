/** Something that Waypoint could not do. The panel shows the message, and the doctor adds a remedy for the code. */
export interface Problem {
  code:
    | "cannot-read"
    | "cannot-save"
    | "cannot-watch"
    | "skipped-lines"
    | "damaged-record"
    | "newer-record"
    | "untrusted"
    | "invalid-host"
    | "invalid-options"
    | "wrong-config-dir"
    | "unexpected";
  /** A sentence that says what could not be done, and why. */
  message: string;
}

export type Report = (message: string, code: Problem["code"]) => void;
