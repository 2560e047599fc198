import { type Choice, choiceKey } from "../../core/progress/choice";
import type { HandoffNote } from "../../core/progress/notes";
import type { PlanRecord, PlanWork } from "../../core/progress/record";
import { hasExpired, isAbout, type RecordSummary, recordSummaryOf } from "../../core/progress/retention";
import { Cache } from "../../store/cache";
import { openStore, type Store } from "../../store/store";
import { ignore, type Report } from "../../system/errors";
import { stampOf } from "../../system/files";
import type { Scope } from "./scope";

type Index = [path: string, entry: { stamp: string; summary: RecordSummary }][];

/** What Waypoint keeps of plans, notes and choices, and for how long. */
export class PlanStore {
  readonly store: Store;
  /** Spares a window the records of all other projects. */
  private readonly cache: Cache<Index>;
  private index: Map<string, Index[number][1]> | undefined;
  /** What a full disk has kept from the store, to be tried again. */
  private readonly unsaved = new Map<string, PlanRecord>();
  /** The plan in hand asks for its work again at each change. */
  private lastWork: { id: string; work: PlanWork[] } | undefined;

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
    this.store.work.reportDamaged(report);
    for (const path of this.store.plans.paths(report)) {
      const stamp = stampOf(path, report) ?? "gone";
      const known = before.get(path);
      const record = known?.stamp === stamp ? null : this.store.plans.at(path, report);
      const summary = known?.stamp === stamp ? known.summary : record && recordSummaryOf(record);
      if (summary && this.hasExpired(summary)) this.discard(summary.id, report);
      else if (summary) this.index.set(path, { stamp, summary });
    }
    const isSame = [...this.index].every(([path, { stamp }]) => before.get(path)?.stamp === stamp);
    if (!isSame || before.size !== this.index.size) this.cache.put("plans", JSON.stringify([...this.index]));
  }

  get ids(): string[] {
    return [...(this.index?.values() ?? [])].map(({ summary }) => summary.id);
  }

  records(isRelevant: (summary: RecordSummary) => boolean, report: Report): PlanRecord[] {
    for (const record of [...this.unsaved.values()]) this.keep(record, report);
    const paths = [...(this.index ?? [])].filter(([, { summary }]) => isRelevant(summary)).map(([path]) => path);
    const stored = this.store.plans.read(report, paths);
    return [...stored.filter(({ id }) => !this.unsaved.has(id)), ...this.unsaved.values()];
  }

  recordOf(id: string, report: Report): PlanRecord | null {
    return this.unsaved.get(id) ?? this.store.plans.at(this.store.plans.pathOf(id), report);
  }

  workOf(id: string, report: Report): PlanWork[] {
    return this.lastWork?.id === id
      ? this.lastWork.work
      : (this.store.work.at(this.store.work.pathOf(id), report) ?? []);
  }

  workStamp(id: string): string | null {
    return stampOf(this.store.work.pathOf(id), ignore);
  }

  /** False for a plan that is past keeping. */
  keep(record: PlanRecord, report: Report): boolean {
    if (this.hasExpired(record)) return false;
    const { plans } = this.store;
    if (plans.put(record.id, record, report)) this.unsaved.delete(record.id);
    else this.unsaved.set(record.id, record);
    this.index?.set(plans.pathOf(record.id), { stamp: "", summary: recordSummaryOf(record) });
    return true;
  }

  /** False if it could not be saved. The work of a plan that was forgotten meanwhile is dropped. */
  keepWork(id: string, work: PlanWork[], report: Report): boolean {
    if (!this.index?.has(this.store.plans.pathOf(id))) return true;
    this.lastWork = { id, work };
    return work.length === 0 || this.store.work.put(id, work, report);
  }

  keepNotes(open: readonly HandoffNote[], before: readonly HandoffNote[], report: Report): void {
    for (const note of open) this.store.notes.put(note.session, note, report);
    for (const { session } of before)
      if (!open.some((note) => note.session === session)) this.store.notes.remove(session, report);
  }

  choose(choice: Choice, report: Report): void {
    this.store.choices.put(choiceKey(choice), choice, report);
    if (choice.kind === "forget") this.discard(choice.plan, report);
  }

  private hasExpired(summary: Pick<RecordSummary, "finished" | "activeAt">): boolean {
    return hasExpired(summary, this.scope.keepFinishedDays, this.now());
  }

  private discard(id: string, report: Report): void {
    const { plans, work, notes, choices } = this.store;
    const record = this.recordOf(id, report);
    for (const choice of choices.read(report))
      if (record && isAbout(choice, record)) choices.remove(choiceKey(choice), report);
    for (const note of notes.read(report)) if (note.plan === id) notes.remove(note.session, report);
    work.remove(id, report);
    plans.remove(id, report);
    this.unsaved.delete(id);
    this.index?.delete(plans.pathOf(id));
  }
}
