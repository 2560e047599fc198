import { type Choice, choiceKey } from "../../core/progress/choice";
import type { LeftNote } from "../../core/progress/notes";
import type { PlanRecord } from "../../core/progress/record";
import { hasExpired, isAbout } from "../../core/progress/retention";
import type { Report } from "../../sources/failure";
import { openStore, type Store } from "../../sources/store/store";

/** A record's `activeAt` moves with every line of a transcript, and is only needed to the hour. */
const ACTIVITY_GRAIN = 3_600_000;

/** What Waypoint keeps of plans, notes and choices, and for how long. */
export class Archive {
  readonly store: Store;
  /** As last derived, which a full disk may have kept from the store. */
  private latest = new Map<string, PlanRecord>();

  constructor(
    configDir: string,
    private readonly keepFinishedDays: number,
    private readonly now: () => number,
  ) {
    this.store = openStore(configDir);
  }

  /** Prunes the expired ones on the way. */
  records(report: Report): PlanRecord[] {
    const all = this.store.plans.read(report);
    for (const record of all) if (this.hasExpired(record)) this.discard(record, report);
    return all.filter((record) => !this.hasExpired(record));
  }

  recordOf(id: string): PlanRecord | null {
    return this.latest.get(id) ?? this.store.plans.read(() => {}).find((record) => record.id === id) ?? null;
  }

  keepRecords(records: readonly PlanRecord[], report: Report): void {
    this.latest = new Map(records.map((record) => [record.id, record]));
    for (const record of records.filter((one) => !this.hasExpired(one))) {
      const activeAt = record.activeAt - (record.activeAt % ACTIVITY_GRAIN);
      this.store.plans.put(record.id, { ...record, activeAt }, report);
    }
  }

  keepNotes(standing: readonly LeftNote[], before: readonly LeftNote[], report: Report): void {
    for (const note of standing) this.store.notes.put(note.session, note, report);
    for (const { session } of before)
      if (!standing.some((note) => note.session === session)) this.store.notes.remove(session, report);
  }

  choose(choice: Choice, report: Report): void {
    this.store.choices.put(choiceKey(choice), choice, report);
    const record = choice.kind === "forget" && this.recordOf(choice.plan);
    if (record) this.discard(record, report);
  }

  private hasExpired(record: PlanRecord): boolean {
    return hasExpired(record, this.keepFinishedDays, this.now());
  }

  private discard(record: PlanRecord, report: Report): void {
    const { plans, notes, choices } = this.store;
    for (const choice of choices.read(report)) if (isAbout(choice, record)) choices.remove(choiceKey(choice), report);
    for (const note of notes.read(report)) if (note.plan === record.id) notes.remove(note.session, report);
    plans.remove(record.id, report);
  }
}
