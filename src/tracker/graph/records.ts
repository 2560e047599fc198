// The store's records as inputs.

import { isDeepStrictEqual } from "node:util";
import type { ReadonlySignal } from "@preact/signals-core";
import { computed } from "@preact/signals-core";
import { memoizeRecent } from "../../core/base/memoize";
import type { Choice } from "../../core/progress/choice";
import type { HandoffNote } from "../../core/progress/notes";
import type { PlanRecord } from "../../core/progress/record";
import type { RecordSummary } from "../../core/progress/retention";
import { recordSummaryOf } from "../../core/progress/retention";
import type { GitRecord } from "../../core/receipt/git/record";
import type { ReviewComment } from "../../core/receipt/review/comment";
import type { Reviewable } from "../../core/receipt/review/reviewed";
import type { SessionWork } from "../../core/session/work";
import type { SessionMark } from "../../core/view/sessions/marks";
import type { Index } from "../../store/cache";
import type { RecordFolder } from "../../store/recordFolder";
import type { Store } from "../../store/store";
import { ignore } from "../../system/errors";
import { stampOf } from "../../system/files";
import { type Graph, stable } from "./graph";

const LOGS_IN_MEMORY = 8;

type Summaries = Record<string, { revision: string; summary: RecordSummary }>;

export class RecordGraph {
  readonly choices: ReadonlySignal<Choice[]>;
  readonly notes: ReadonlySignal<HandoffNote[]>;
  readonly marks: ReadonlySignal<SessionMark[]>;
  readonly ticks: ReadonlySignal<Reviewable[]>;
  readonly comments: ReadonlySignal<ReviewComment[]>;
  /** The ids of the sessions that the user wants no record of. */
  readonly forgotten: ReadonlySignal<Set<string>>;
  /** By the path of each plan's record. */
  private lastSummaries: Summaries | undefined;

  constructor(
    private readonly graph: Graph,
    private readonly index: Index,
    readonly store: Store,
  ) {
    const all = <T>(records: RecordFolder<T>): ReadonlySignal<T[]> =>
      stable(() => {
        this.dependOn(records);
        return records.read(graph.report);
      });
    this.choices = all(store.choices);
    this.notes = all(store.notes);
    this.marks = all(store.sessions);
    this.ticks = all(store.reviewed);
    this.comments = all(store.comments);
    const forgotten = all(store.forgotten);
    this.forgotten = computed(() => new Set(forgotten.value.map(({ session }) => session)));
  }

  get folders(): string[] {
    return Object.values(this.store).map(({ folder }) => folder);
  }

  /** A few facts of every plan's record, which spare a window the records of all other projects. */
  readonly planSummaries = computed((): RecordSummary[] => {
    const { graph, index, store } = this;
    this.dependOn(store.plans);
    store.work.reportDamaged(graph.report);
    const before = this.lastSummaries ?? index.get<Summaries>("store", "plans") ?? {};
    const summaries: Summaries = {};
    for (const path of store.plans.paths(graph.report)) {
      const [revision, known] = [stampOf(path, graph.report) ?? "", before[path]];
      const record = known?.revision === revision ? null : store.plans.at(path, graph.report);
      if (record) summaries[path] = { revision, summary: recordSummaryOf(record) };
      else if (known?.revision === revision) summaries[path] = known;
    }
    this.lastSummaries = isDeepStrictEqual(summaries, before) ? before : index.put("store", "plans", "", summaries);
    return Object.values(this.lastSummaries).map(({ summary }) => summary);
  });

  planRecords(ids: readonly string[]): PlanRecord[] {
    const { plans } = this.store;
    this.dependOn(plans);
    return plans.read(
      this.graph.report,
      ids.map((id) => plans.pathOf(id)),
    );
  }

  /** Changes with one record, and has the calling computation run again when it does. */
  stampOf<T>(records: RecordFolder<T>, key: string): string {
    const path = records.pathOf(key);
    this.graph.dependOn(path);
    return stampOf(path, ignore) ?? "";
  }

  gitRecord(session: string): GitRecord | undefined {
    const { git } = this.store;
    return this.stampOf(git, session) ? (git.at(git.pathOf(session), this.graph.report) ?? undefined) : undefined;
  }

  planRecord(id: string, report = this.graph.report): PlanRecord | null {
    return this.store.plans.at(this.store.plans.pathOf(id), report);
  }

  /** Each append to a live plan asks for its stored work, which is large. */
  private readonly savedWork = memoizeRecent(
    (stampAndId) => this.workOf(stampAndId.slice(stampAndId.indexOf("\n") + 1)),
    LOGS_IN_MEMORY,
  );

  storedWork(id: string): SessionWork[] {
    const stamp = this.stampOf(this.store.work, id);
    return this.store.work.isStaged(id) ? this.workOf(id) : this.savedWork(`${stamp}\n${id}`);
  }

  private workOf(id: string): SessionWork[] {
    return this.store.work.at(this.store.work.pathOf(id), this.graph.report) ?? [];
  }

  /** A record is written by renaming, which changes its folder's stamp. Damage in place waits for the next round. */
  private dependOn<T>({ folder }: RecordFolder<T>): void {
    this.graph.dependOn(folder);
    this.graph.repeatEachRound();
  }
}
