// Plans: which exist, how far each has come, and what is saved of them.

import { computed, signal } from "@preact/signals-core";
import { eventsAt } from "../../agents/claude/tail";
import { memoizeRecent } from "../../core/base/memoize";
import { masked, maskSecrets } from "../../core/base/secrets";
import { parsePlanOnce } from "../../core/plan/parse";
import { choicesAbout } from "../../core/progress/choice";
import type { PlanHistory } from "../../core/progress/history";
import type { DerivedPlan } from "../../core/progress/plans";
import { derive, knownPlans } from "../../core/progress/plans";
import type { PlanRecord } from "../../core/progress/record";
import type { RecordSummary } from "../../core/progress/retention";
import type { PlanTitles } from "../../core/progress/revision";
import { titlesOf } from "../../core/progress/revision";
import type { PlanLookups, PlanSession, PlanSources } from "../../core/progress/sources";
import { editSourceOf, writtenBy } from "../../core/session/origins";
import type { SessionWork } from "../../core/session/work";
import { hashOf } from "../../store/cache";
import type { RecordFolder } from "../../store/recordFolder";
import { causeOf } from "../../system/errors";
import { readPlanFile } from "../../system/planFile";
import { family, stable } from "./graph";
import type { RecordGraph } from "./records";
import type { SessionGraph, SessionNode } from "./sessions";

const TITLES_IN_MEMORY = 2000;

type Lookup = keyof PlanLookups;

/** A plan with the questions that deriving it asked. It holds for as long as each answer has the same stamp. */
interface Derivation {
  derived: DerivedPlan;
  /** The hash of the plan's history. */
  revision: string;
  asked: { lookup: Lookup; key: string; revision: string }[];
}

const hashOfData = (data: unknown): string => hashOf(JSON.stringify(data ?? null));

function planSessionOf(node: SessionNode | undefined): PlanSession | undefined {
  if (node === undefined) return undefined;
  const { header, formerIds } = node.session.value;
  return { ids: [node.id, ...formerIds], activeAt: header.activeAt, pullActions: node.pullActions.value };
}

export class PlanNode {
  /** A plan is derived only once it is wanted. */
  readonly isWanted = signal(false);
  private last: Derivation | undefined;
  /** What the store does not have yet. */
  private unsaved: { record: PlanRecord | null; work: SessionWork[] } | undefined;

  constructor(
    readonly id: string,
    private readonly all: PlanGraph,
  ) {}

  readonly history = stable(() => this.all.histories.value.get(this.id));

  /** Null if the plan is gone, or met a fault. */
  readonly derived = computed((): DerivedPlan | null => {
    const { graph, index } = this.all.sessions.transcripts;
    const history = this.history.value;
    if (history === undefined) return null;
    try {
      const revision = hashOfData(history);
      const last = this.last ?? index.get<Derivation>("plans", this.id);
      const holds = last?.revision === revision && last.asked.every((one) => one.revision === this.all.stampOf(one));
      this.last = holds ? last : this.derive(history, revision);
      return this.last.derived;
    } catch (error) {
      graph.report(`Plan ${this.id} is left out: ${causeOf(error)}.`, "unexpected");
      return null;
    }
  });

  get isSaved(): boolean {
    return this.unsaved === undefined;
  }

  /** The record is saved at once, since the plan's next text is compared with it. */
  saveRecord(): void {
    const record = this.unsaved?.record;
    if (!this.unsaved || !record || this.all.isPastKeeping(record)) return;
    this.unsaved.record = null;
    this.write(this.all.records.store.plans, record, "record");
  }

  /** A plan goes into the index only once it is in the store. Until then, a later process must derive it again. */
  save(): void {
    this.saveRecord();
    if (this.unsaved?.record === null && this.last) {
      const { store } = this.all.records;
      if (this.unsaved.work.length > 0) this.write(store.work, this.unsaved.work, "storedWork");
      if (!store.plans.isStaged(this.id) && !store.work.isStaged(this.id))
        this.all.sessions.transcripts.index.put("plans", this.id, "", this.last);
    }
    this.unsaved = undefined;
  }

  private write<T>(records: RecordFolder<T>, data: T, lookup: Lookup): void {
    records.stage(this.id, data);
    records.flush(this.all.sessions.transcripts.graph.report);
    // What the plan itself has saved is no reason to derive it again.
    for (const one of this.last?.asked ?? []) if (one.lookup === lookup) one.revision = this.all.stampOf(one);
  }

  private derive(history: PlanHistory, revision: string): Derivation {
    const { all, id } = this;
    const asked = new Map<string, Derivation["asked"][number]>();
    const noting = (lookup: Lookup) => (key: string) => {
      if (!asked.has(`${lookup} ${key}`))
        asked.set(`${lookup} ${key}`, { lookup, key, revision: all.stampOf({ lookup, key }) });
      return all.lookups[lookup](key);
    };
    const lookups = Object.fromEntries(Object.keys(all.lookups).map((name) => [name, noting(name as Lookup)]));
    const { record, work, ...derived } = derive(id, history, { ...all.sources(), ...lookups });
    this.unsaved = { record, work };
    // The plan is masked now, so that it reads the same as it will from the index.
    return { derived: masked(derived), revision, asked: [...asked.values()] };
  }
}

export class PlanGraph {
  readonly node = family((id) => new PlanNode(id, this));
  /** A plan that counts whatever its age and folder. */
  readonly included = signal<string | null>(null);

  constructor(
    readonly sessions: SessionGraph,
    readonly records: RecordGraph,
    readonly isPastKeeping: (record: PlanRecord) => boolean,
  ) {}

  /** Titles are indexed, since every start compares all texts of all plans and would otherwise parse each one. */
  private readonly titles = memoizeRecent<PlanTitles>(
    // A text and its stored copy must be the same plan.
    (text) =>
      this.sessions.transcripts.index.remember("titles", text, "", () => titlesOf(parsePlanOnce(maskSecrets(text)))),
    TITLES_IN_MEMORY,
  );

  private readonly fileAt = family((path) =>
    stable(() => {
      this.sessions.transcripts.graph.dependOn(path);
      return readPlanFile(path);
    }),
  );

  readonly choices = stable(() =>
    this.records.choices.value.filter((one) => !("cwd" in one) || this.sessions.transcripts.isInScope(one.cwd)),
  );

  private readonly listedSession = family((id) => computed(() => this.sessions.listed.value.get(id)));

  /** A session whose work has not been read is not read for a plan's sake. The plan uses its stored work meanwhile. */
  private readonly readSession = family((id) =>
    computed(() => (this.listedSession(id).value?.knownDigest.value ? this.sessions.node(id) : undefined)),
  );

  readonly lookups: PlanLookups = {
    session: (id) => planSessionOf(this.listedSession(id).value),
    log: (id) => this.readSession(id).value?.log(),
    record: (id) => this.records.planRecord(id) ?? undefined,
    storedWork: (id) => this.records.storedWork(id),
    choices: (id) => choicesAbout(id, this.choices.value),
    readFile: (path) => this.fileAt(path).value,
    remotesOf: (folder) => this.sessions.repositories.remotesOf(folder),
  };

  sources(): PlanSources {
    return {
      ...this.lookups,
      readWritten: (edit) => writtenBy(edit, eventsAt),
      readEdit: (edit) => editSourceOf(edit, eventsAt),
      titles: this.titles,
      now: this.sessions.transcripts.graph.now(),
    };
  }

  /** The plans of any session that has been read whole, with no other session's part in them. Nothing is kept. */
  ofSessionAlone(node: SessionNode): DerivedPlan[] {
    const sources: PlanSources = {
      ...this.sources(),
      session: () => planSessionOf(node),
      log: () => node.log(),
      record: () => undefined,
      storedWork: () => [],
      readFile: readPlanFile,
      remotesOf: () => [],
    };
    const past = { entries: node.planEntries.value, records: [], choices: [] };
    const histories = knownPlans(past, {
      ...sources,
      repositories: { ...this.sessions.repositories, remotesOf: () => [] },
    });
    return [...histories].map(([id, history]) => derive(id, history, sources));
  }

  /** A large answer has a stamp that costs less than the answer does. */
  stampOf({ lookup, key }: { lookup: Lookup; key: string }): string {
    const { records } = this;
    if (lookup === "log") return this.readSession(key).value?.logStamp.value ?? "";
    if (lookup === "record") return records.stampOf(records.store.plans, key);
    if (lookup === "storedWork") return records.stampOf(records.store.work, key);
    return hashOfData(this.lookups[lookup](key));
  }

  private readonly keptIds = stable((): string[] => {
    const { transcripts, listed } = this.sessions;
    const isRelevant = ({ id, sessions, folders, activeAt, byHand }: RecordSummary): boolean =>
      id === this.included.value ||
      sessions.some((session) => listed.value.has(session)) ||
      ((activeAt >= transcripts.since.value || byHand) && folders.some((cwd) => transcripts.isInScope(cwd)));
    return this.records.planSummaries.value.filter(isRelevant).map(({ id }) => id);
  });

  private readonly kept = stable(() => this.records.planRecords(this.keptIds.value));

  readonly entries = stable(() =>
    [...this.sessions.listed.value.values()].flatMap(({ planEntries }) => planEntries.value),
  );

  /** The plans that exist by id, the oldest first. */
  readonly histories = computed(() =>
    knownPlans(
      { entries: this.entries.value, records: this.kept.value, choices: this.choices.value },
      { ...this.sources(), repositories: this.sessions.repositories },
    ),
  );

  readonly nodes = computed(() => [...this.histories.value.keys()].map(this.node));

  readonly derived = computed((): DerivedPlan[] =>
    this.nodes.value.flatMap(({ isWanted, derived }) => (isWanted.value && derived.value) || []),
  );
}
