// Reads the receipts of sessions and plans, when they are wanted.

import { eventsAt } from "../../agents/claude/tail";
import type { Subject } from "../../core/base/subject";
import { OPEN } from "../../core/progress/history";
import { workOf } from "../../core/progress/planWork";
import type { Receipt, ReceiptDiff, ReceiptQuery } from "../../core/receipt/receipt";
import type { WorkRecord } from "../../core/receipt/receiptOf";
import { diffsOf, receiptOf } from "../../core/receipt/receiptOf";
import { commandTextOf } from "../../core/session/origins";
import type { SessionLog } from "../../core/session/session";
import type { CommandText } from "../../core/session/work";
import { fail } from "../../system/errors";
import { digestOfFile } from "./otherTexts";
import type { Scanner } from "./scanner";

export class Receipts {
  constructor(private readonly scanner: Scanner) {}

  receipt(query: ReceiptQuery): Receipt {
    const receipt = receiptOf(query, this.recordOf(query.subject), this.scanner.texts.others);
    return { ...receipt, files: receipt.files.map((file) => ({ ...file, version: digestOfFile(file.path) })) };
  }

  diffs(query: ReceiptQuery, path: string | null): ReceiptDiff[] {
    return diffsOf(query, path, this.recordOf(query.subject), this.scanner.texts.others);
  }

  /** Null once the transcript is gone. */
  output(session: string, call: string): CommandText | null {
    const commands = this.scanner.trails
      .readSession(session)
      ?.log()
      .work.filter((work) => work.kind === "command");
    const command = commands?.findLast((work) => work.call === call);
    return (command && commandTextOf(command, eventsAt)) ?? null;
  }

  private logOf(session: string): SessionLog | undefined {
    return this.scanner.sessions.listed.value.get(session)?.log();
  }

  /** A session that is too old for the list, or of another folder. */
  private unlistedRecordOf(id: string): WorkRecord | null {
    const { trails, texts } = this.scanner;
    const trail = trails.of(id);
    if (trail === null) return null;
    const { work, subagentsMissing } =
      trails.readSession(id)?.log() ?? fail("That session's changes are gone with its transcript.");
    const { title, cwd } = trail;
    return { title, heading: "Claude Code session", ...texts.recordOf(work, cwd), served: {}, subagentsMissing };
  }

  private recordOf({ kind, id }: Subject): WorkRecord {
    const { plans, records } = this.scanner;
    const scan = this.scanner.current();
    const subject = (kind === "plan" ? scan.plans : scan.sessions).find((one) => one.id === id);
    if (subject === undefined)
      return (kind === "session" && this.unlistedRecordOf(id)) || fail(`That ${kind} is no longer known.`);

    const planId =
      "steps" in subject ? id : (subject.plan ?? scan.plans.find((plan) => plan.sessions.includes(id))?.id);
    const derived = planId === undefined ? null : plans.node(planId).derived.value;
    const spans = kind === "plan" ? (derived?.spans ?? []) : [{ session: id, from: 0, until: OPEN }];
    const work = workOf(spans, (session) => this.logOf(session), kind === "plan" ? records.storedWork(id) : []);
    const sessions = [...new Set(spans.map(({ session }) => session))];
    return {
      title: subject.title,
      heading: "steps" in subject ? subject.title : subject.heading,
      ...this.scanner.texts.recordOf(work, subject.cwd),
      served: derived?.served ?? {},
      subagentsMissing: sessions.reduce((sum, session) => sum + (this.logOf(session)?.subagentsMissing ?? 0), 0),
    };
  }
}
