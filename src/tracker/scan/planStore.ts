import { isDeepStrictEqual } from "node:util";
import type { Report } from "../../core/problem";
import { type Choice, choiceKey } from "../../core/progress/choice";
import type { HandoffNote } from "../../core/progress/notes";
import type { PlanRecord, PlanWork } from "../../core/progress/record";
import { hasExpired, isAbout, type RecordSummary, recordSummaryOf } from "../../core/progress/retention";
import { Cache } from "../../store/cache";
import { openStore, type Store } from "../../store/store";
import { tidyStore } from "../../store/tidy";
import { ignore } from "../../system/errors";
import { stampOf } from "../../system/files";
import type { Scope } from "./scope";

type Index = [path: string, entry: { stamp: string; summary: RecordSummary }][];

/** What Waypoint keeps of plans, notes and choices, and for how long. */
export class PlanStore {
  readonly store: Store;
  /** Spares a window the records of all other projects. */
  private readonly cache: Cache<Index>;
  private index: Map<string, Index[number][1]> | undefined;

  constructor(
    private readonly scope: Scope,
    private readonly now: () => number,
  ) {
    this.store = openStore(scope.configDirs[0]);
    this.cache = new Cache(scope.configDirs[0], scope.build, "index");
  }

  /** Finds the records that other windows have written, and prunes the expired ones. */
  refreshIndex(report: Report): void {
    const before = this.index ?? new Map(this.cache.get("plans"));
    this.index = new Map();
    for (const folder of [this.store.work, this.store.reviewed, this.store.comments]) folder.reportDamaged(report);
    for (const path of this.store.plans.paths(report)) {
      const stamp = stampOf(path, report) ?? "gone";
      const known = before.get(path);
      const record = known?.stamp === stamp ? null : this.store.plans.at(path, report);
      const summary = known?.stamp === stamp ? known.summary : record && recordSummaryOf(record);
      if (summary && this.hasExpired(summary)) this.discard(summary.id, report);
      else if (summary) this.index.set(path, { stamp, summary });
    }
    const isSame = [...this.index].every(([path, { stamp }]) => before.get(path)?.stamp === stamp);
    if (!isSame || before.size !== this.index.size) this.cache.put("plans", [...this.index]);
  }

  get ids(): string[] {
    return [...(this.index?.values() ?? [])].map(({ summary }) => summary.id);
  }

  records(
    isRelevant: (summary: RecordSummary) => boolean,
    report: Report,
    { recheck }: { recheck: boolean },
  ): PlanRecord[] {
    const paths = [...(this.index ?? [])].filter(([, { summary }]) => isRelevant(summary)).map(([path]) => path);
    return this.store.plans.read(report, paths, recheck);
  }

  recordOf(id: string, report: Report): PlanRecord | null {
    return this.store.plans.at(this.store.plans.pathOf(id), report);
  }

  workOf(id: string, report: Report): PlanWork[] {
    return this.store.work.at(this.store.work.pathOf(id), report) ?? [];
  }

  workStamp(id: string): string | null {
    return stampOf(this.store.work.pathOf(id), ignore);
  }

  /** Saves the record, unless it is past keeping. The work is bulky, and waits for `flush`. */
  keep(record: PlanRecord, work: PlanWork[], report: Report): void {
    if (this.hasExpired(record)) return;
    const { plans } = this.store;
    plans.stage(record.id, record);
    plans.flush(report);
    if (work.length > 0) this.store.work.stage(record.id, work);
    this.index?.set(plans.pathOf(record.id), { stamp: "", summary: recordSummaryOf(record) });
  }

  flush(report: Report): void {
    this.store.plans.flush(report);
    this.store.work.flush(report);
    this.store.notes.flush(report);
  }

  tidy(): void {
    tidyStore(this.store, this.scope.configDirs[0], this.scope.build);
  }

  /** False for a plan that was forgotten, has expired, or is not all on disk yet. */
  isSaved(id: string): boolean {
    const { plans, work } = this.store;
    return this.index?.has(plans.pathOf(id)) === true && !plans.isStaged(id) && !work.isStaged(id);
  }

  keepNotes(open: readonly HandoffNote[], before: readonly HandoffNote[], report: Report): void {
    const { notes } = this.store;
    const known = new Map(before.map((note) => [note.session, note]));
    for (const note of open) {
      if (!isDeepStrictEqual(note, known.get(note.session))) notes.stage(note.session, note);
      known.delete(note.session);
    }
    for (const session of known.keys()) notes.remove(session, report);
    notes.flush(report);
  }

  choose(choice: Choice, report: Report): void {
    this.store.choices.put(choiceKey(choice), choice, report);
    if (choice.kind === "forget") this.discard(choice.plan, report);
  }

  private hasExpired(summary: Pick<RecordSummary, "finished" | "activeAt">): boolean {
    return hasExpired(summary, this.scope.keepFinishedDays, this.now());
  }

  private discard(id: string, report: Report): void {
    const { plans, work, notes, choices, reviewed, comments } = this.store;
    const record = this.recordOf(id, report);
    for (const choice of choices.read(report))
      if (record && isAbout(choice, record)) choices.remove(choiceKey(choice), report);
    for (const note of notes.read(report)) if (note.plan === id) notes.remove(note.session, report);
    for (const { key, owner } of reviewed.read(report)) if (owner === id) reviewed.remove(key, report);
    for (const comment of comments.read(report)) if (comment.subject.id === id) comments.remove(comment.id, report);
    work.remove(id, report);
    plans.remove(id, report);
    this.index?.delete(plans.pathOf(id));
  }
}
