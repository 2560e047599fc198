// Gives logged work its texts again, for a receipt or a verdict.

import { agentWorktreeOf } from "../../agents/claude/projects";
import { eventsAt } from "../../agents/claude/tail";
import { memoizeRecent } from "../../core/base/memoize";
import { isWithin } from "../../core/base/paths";
import type { OtherTexts } from "../../core/changes/wholeTexts";
import type { WorkRecord } from "../../core/receipt/receiptOf";
import { sourceReader } from "../../core/session/origins";
import type { SessionWork, Work } from "../../core/session/work";
import { repositoryOf, worktreesOf } from "../../system/git";
import { BlobTexts } from "../git/blobTexts";
import type { GitQueue } from "../git/gitQueue";
import type { TranscriptGraph } from "../graph/transcripts";
import { otherTexts } from "./otherTexts";

/** The texts of edits and commands are large, so only those of the sessions that were wanted last stay in memory. */
const SESSIONS_IN_MEMORY = 12;

export class WorkTexts {
  readonly others: OtherTexts;
  private readonly configDirs: readonly string[];
  private readonly sourceReaderOf = memoizeRecent(() => sourceReader(eventsAt), SESSIONS_IN_MEMORY);
  private readonly blobTexts = new BlobTexts();

  constructor(
    transcripts: TranscriptGraph,
    private readonly git: GitQueue,
  ) {
    this.configDirs = transcripts.scope.configDirs;
    this.others = otherTexts(this.configDirs, (id) => transcripts.node(id).read()[0]?.backups ?? new Map());
  }

  recordOf(work: readonly SessionWork[], cwd: string): Pick<WorkRecord, "root" | "worktrees" | "work"> {
    return {
      root: repositoryOf(cwd)?.root ?? agentWorktreeOf(cwd),
      worktrees: worktreesOf(cwd),
      work: this.blobTexts.withSources(
        work.filter((one) => !this.isAgentsOwnFile(one)).map((one) => this.withSource(one)),
        this.git.repositoryFor(cwd),
      ),
    };
  }

  withSource(work: SessionWork): SessionWork {
    return this.sourceReaderOf(work.session)(work);
  }

  /** A plan-mode plan or a memory is no change to the user's project. */
  isAgentsOwnFile(work: Work): boolean {
    return work.kind === "edit" && this.configDirs.some((folder) => isWithin(work.path, folder));
  }
}
