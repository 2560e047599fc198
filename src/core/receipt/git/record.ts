// What git has shown of a session's work. It holds paths, ids and counts, and no text of any file.
import type { LineCount } from "../../session/edit";

/** A file as Waypoint found it in the checkout. A blob's id is null where there is no file. */
export interface FileVersion extends LineCount {
  path: string;
  /** When the file changed, by its own time. */
  at: number;
  blob: string | null;
  /** Git's text from before the change. The line counts compare with this. */
  before: string | null;
  /** The file is as it is in HEAD. */
  isClean: boolean;
  /** `theirs`: the user saved it, or another session edited it. `shared`: another session's command was running. */
  claim: "theirs" | "shared" | null;
}

/** The text that the session's first edit of a file started from. */
export interface FileStart {
  path: string;
  blob: string | null;
  /** The last earlier command that names the file, and so may have written that text. */
  call: string | null;
}

export interface CommittedFile extends LineCount {
  path: string;
  before: string | null;
  blob: string | null;
}

export interface OwnCommit {
  /** The commit's present id. */
  sha: string;
  subject: string;
  /** In seconds. A rebase keeps this time, and so it finds the commit again. */
  authoredAt: number;
  call: string;
  /** When that call ended. */
  at: number;
  pushed: boolean;
  files: CommittedFile[];
}

export interface CheckoutRecord {
  /** When Waypoint last looked at the working tree, which it does only while the session is live. */
  watchedUntil: number;
  /** In order of time. */
  versions: FileVersion[];
  starts: FileStart[];
  /** The files with changes that are put aside in a stash or on another branch, and so are not undone. */
  shelved: { path: string }[];
}

export interface GitRecord {
  session: string;
  /** The root of the session's worktree, which may have been removed since. */
  folder: string;
  commits: OwnCommit[];
  /** The times of the calls whose commits git has spoken on: those in `commits`, and those that are gone. */
  settled: number[];
  checkout: CheckoutRecord | null;
}
