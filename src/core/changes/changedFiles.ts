import { groupsOf } from "../groups";
import { pathKey } from "../paths";
import type { PlanWork } from "../progress/record";
import { type Hunk, type LineCount, totalOf } from "./edit";

/** Texts from outside the transcript, which may give a file's whole text where that does not. */
export interface OtherTexts {
  /** As the file is now. Null if it is gone, binary or too large. */
  current(path: string): string | null;
  /** The copies that the agent kept of it during a session. */
  backups(session: string, path: string): string[];
}

export interface ChangedFile extends LineCount {
  path: string;
  status: "added" | "modified" | "deleted" | "renamed";
  renamedFrom: string | null;
  /** How much of the change can be shown. */
  known: FileDiff["kind"];
  /** The last change to it in the span. */
  session: string;
  changedAt: number;
}

export type FileDiff =
  /** Null for the side on which the file does not exist. */
  | { kind: "whole"; before: string | null; after: string | null }
  | { kind: "hunks"; hunks: Hunk[] }
  | { kind: "nothing"; reason: string };

export interface FileChange {
  file: ChangedFile;
  diff(): FileDiff;
}

/** What the work in a span did to each file. The work around the span helps to rebuild its texts. */
export function fileChangesIn(
  work: readonly PlanWork[],
  isInSpan: (work: PlanWork) => boolean,
  _others: OtherTexts,
): FileChange[] {
  const edits = work.filter((one) => one.kind === "edit").filter(isInSpan);
  return groupsOf(edits, ({ path }) => pathKey(path)).flatMap((own) => {
    const last = own.at(-1);
    if (last === undefined) return [];
    const { path, session, at: changedAt } = last;
    const status = own[0]?.created ? "added" : "modified";
    return {
      file: { path, status, renamedFrom: null, known: "hunks", session, changedAt, ...totalOf(own) },
      diff: () => ({ kind: "hunks", hunks: own.flatMap(({ source }) => source?.hunks ?? []) }),
    };
  });
}
