import { withoutAgentWorktree } from "../../agents/claude/projects";
import { TranscriptSources } from "../../agents/claude/sources";
import type { OtherTexts } from "../../core/changes/changedFiles";
import { memoizeRecent } from "../../core/memoize";
import { isWithin } from "../../core/paths";
import { OPEN } from "../../core/progress/history";
import { workOf } from "../../core/progress/planWork";
import type { PlanWork } from "../../core/progress/record";
import type { ReceiptQuery } from "../../core/receipt/query";
import type { Receipt, ReceiptDiff } from "../../core/receipt/receipt";
import { diffsOf, receiptOf, type WorkRecord } from "../../core/receipt/receiptOf";
import { subagentsMissingFrom } from "../../core/receipt/unseen";
import type { Scan } from "../../core/scan";
import type { JoinedSession } from "../../core/session/joined";
import type { Session } from "../../core/session/session";
import type { Subject } from "../../core/subject";
import { fail } from "../../system/errors";
import { repositoryOf } from "../../system/git";
import type { Scanner } from "../scan/scanner";
import { otherTexts } from "./otherTexts";

/** Their texts are large, so only the transcripts that were wanted last stay in memory. */
const TRANSCRIPTS_IN_MEMORY = 12;
const NO_REMOTES = { remotesOf: () => [], withoutAgentWorktree };

/** Reads the receipts of the last scan's sessions and plans, when they are wanted. */
export class Receipts {
  private readonly sourcesOf = memoizeRecent(() => new TranscriptSources(), TRANSCRIPTS_IN_MEMORY);
  private readonly others: OtherTexts;

  constructor(
    private readonly scanner: Scanner,
    private readonly configDirs: readonly string[],
  ) {
    this.others = otherTexts(configDirs, (session) => this.sourcesOf(session).backups);
  }

  receipt(query: ReceiptQuery, scan: Scan): Receipt {
    return receiptOf(query, this.recordOf(query.subject, scan), this.others);
  }

  diffs(query: ReceiptQuery, path: string | null, scan: Scan): ReceiptDiff[] {
    return diffsOf(query, path, this.recordOf(query.subject, scan), this.others);
  }

  /** Null once the transcript is gone. */
  output(session: string, call: string): { script: string; output: string } | null {
    const { main, subagents = [] } = this.withSources(session) ?? {};
    const all = [main ?? [], subagents].flat().flatMap(({ work }) => work);
    return all.filter((work) => work.kind === "command").findLast((work) => work.call === call)?.source ?? null;
  }

  private recordOf({ kind, id }: Subject, { sessions, plans }: Scan): WorkRecord {
    const subject = (kind === "plan" ? plans : sessions).find((one) => one.id === id);
    if (subject === undefined) return fail(`That ${kind} is no longer known.`);
    const planId = "steps" in subject ? id : (subject.plan ?? plans.find((plan) => plan.sessions.includes(id))?.id);
    const derived = this.scanner.plans.get(planId ?? "");
    const spans = kind === "plan" ? (derived?.spans ?? []) : [{ session: id, from: 0, until: OPEN }];
    const read = [...new Set(spans.map(({ session }) => session))].flatMap((one) => this.withSources(one) ?? []);
    const work = workOf(spans, id, {
      sessions: new Map(read.map((session) => [session.id, session])),
      storedWork: (plan) => (kind === "plan" ? this.scanner.planStore.workOf(plan, fail) : []),
      repositories: NO_REMOTES,
    }).filter((one) => !this.isAgentsOwnFile(one));
    return {
      title: subject.title,
      heading: "steps" in subject ? subject.title : subject.heading,
      root: repositoryOf(subject.cwd)?.root ?? subject.cwd,
      work,
      served: derived?.served ?? {},
      subagentsMissing: subagentsMissingFrom(read),
    };
  }

  /** A plan-mode plan or a memory is no change to the user's project. */
  private isAgentsOwnFile(work: PlanWork): boolean {
    return work.kind === "edit" && this.configDirs.some((folder) => isWithin(work.path, folder));
  }

  private withSources(id: string): JoinedSession | null {
    const session = this.scanner.joined.get(id);
    if (session === undefined) return null;
    const read = (part: string): Session[] => {
      const transcript = this.scanner.transcriptOf(part, session.configDir);
      return transcript === null ? [] : this.sourcesOf(part).read(transcript, fail);
    };
    // A background job's transcript starts with a copy of the conversation, but not of its subagents'.
    const parts = [id, ...session.formerIds.toReversed()].map(read).filter((part) => part.length > 0);
    const subagents = [...parts.flatMap((part) => part.slice(1)), ...session.teammateIds.flatMap(read)];
    return { ...session, main: parts[0]?.[0] ?? session.main, subagents };
  }
}
