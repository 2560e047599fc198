// Decides what the graph reads, and when: what the first view needs, and then history from the newest.

import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { ReadonlySignal } from "@preact/signals-core";
import { withConfigDirMistakes } from "../../agents/claude/configDirCheck";
import { projectsFolder, sessionIds, subagentFolder, subagentFolders } from "../../agents/claude/projects";
import { registryFolder } from "../../agents/claude/registry";
import type { Problem } from "../../core/base/problem";
import { DAY } from "../../core/base/time";
import type { PlanHistory } from "../../core/progress/history";
import { hasExpired } from "../../core/progress/retention";
import type { Scan } from "../../core/queue/scan";
import type { Registration } from "../../core/session/registry";
import { Index } from "../../store/cache";
import type { UserWrites } from "../../store/store";
import { discardPlan, keepNotes, openStore, userWrites } from "../../store/store";
import { settledTime, tidyStore } from "../../store/tidy";
import { ignore } from "../../system/errors";
import { GitQueue } from "../git/gitQueue";
import { Graph } from "../graph/graph";
import { PlanGraph, type PlanNode } from "../graph/plans";
import { RecordGraph } from "../graph/records";
import { repositoriesIn } from "../graph/repositories";
import type { ScanOfFiles } from "../graph/scan";
import { scanSignal } from "../graph/scan";
import { SessionGraph, type SessionNode } from "../graph/sessions";
import { TranscriptGraph } from "../graph/transcripts";
import { type VerdictGraph, verdictGraph } from "../graph/verdicts";
import { Trails } from "../history/trails";
import type { Scope } from "./scope";
import { WorkTexts } from "./workTexts";

/** How many ended sessions the first view has beside the live ones. */
const FIRST_HEADERS = 40;
/** How many of the latest plans are watched as closely as a live session's. */
const LATEST_PLANS = 5;
/** No window can tell which texts the others still need, so their titles go by age. */
const TITLES_KEPT_MS = 30 * DAY;

/** What a window shows. It is read first, and watched as closely as a live session. */
export interface Shown {
  plan: string | null;
  session: string | null;
}

type MustStop = () => boolean;
const NEVER: MustStop = () => false;

/** The scanner is synchronous, because it has a thread or a process to itself. */
export class Scanner {
  readonly sessions: SessionGraph;
  readonly plans: PlanGraph;
  readonly records: RecordGraph;
  readonly writes: UserWrites;
  readonly git: GitQueue;
  readonly texts: WorkTexts;
  readonly trails: Trails;
  private readonly verdicts: VerdictGraph;
  private readonly graph: Graph;
  private readonly index: Index;
  private readonly output: ReadonlySignal<ScanOfFiles>;
  private shownSession: string | null = null;
  private last: Scan | undefined;

  constructor(
    private readonly scope: Scope,
    now: () => number,
  ) {
    const [configDir] = scope.configDirs;
    const [graph, index, store] = [new Graph(now), new Index(configDir), openStore(configDir)];
    [this.graph, this.index] = [graph, index];
    this.records = new RecordGraph(graph, index, store);
    this.sessions = new SessionGraph(
      new TranscriptGraph(graph, index, scope, store),
      repositoriesIn(graph, index, scope),
      this.records,
    );
    this.plans = new PlanGraph(this.sessions, this.records, (plan) => hasExpired(plan, scope.keepFinishedDays, now()));
    this.git = new GitQueue(this.sessions, scope.trusted);
    this.texts = new WorkTexts(this.sessions.transcripts, this.git);
    this.verdicts = verdictGraph(this.sessions, this.texts);
    this.trails = new Trails(this.plans, this.git);
    this.writes = userWrites(
      store,
      () => this.tidy({ afterForget: true }),
      (session) => this.trails.idsOf(session),
    );
    this.output = scanSignal(this.plans, this.verdicts, scope);
  }

  get hasUnsaved(): boolean {
    return this.unsavedPlans().length > 0;
  }

  /** Looks everywhere, reads all and saves it. */
  scan(): Scan {
    this.lookEverywhere();
    this.readHistory(NEVER);
    this.save();
    return this.current();
  }

  /** What has been read so far. It is the very same object while nothing has changed. */
  current(more: readonly Problem[] = []): Scan {
    for (const node of this.plansInHand()) node.isWanted.value = true;
    const { losses, ...files } = this.output.value;
    const problems = [...withConfigDirMistakes([...this.graph.problems, ...more], this.scope.configDirs), ...losses];
    const scan = { ...files, problems, reading: this.percentRead() };
    if (this.last === undefined || !isDeepStrictEqual(scan, this.last)) this.last = scan;
    return this.last;
  }

  lookEverywhere(): void {
    this.graph.lookEverywhere();
    this.trails.lookEverywhere();
    const { store, planSummaries } = this.records;
    const time = settledTime(store, this.graph.now());
    const expired = planSummaries.value.filter((plan) => hasExpired(plan, this.scope.keepFinishedDays, time));
    for (const { id } of expired) discardPlan(store, id, this.graph.report);
    if (expired.length > 0) this.lookAtStore();
  }

  /** Looks where change is likely. That grows with the live sessions, and not with history. */
  lookAtLive(): void {
    const before = this.livePaths();
    this.graph.lookAt(before);
    // A session that has just been resumed was not live a moment ago.
    this.graph.lookAt(this.livePaths().filter((path) => !before.includes(path)));
  }

  private lookAtStore(): void {
    this.graph.lookAt(this.records.folders);
  }

  show({ plan, session }: Shown): void {
    this.plans.included.value = plan;
    this.shownSession = session;
  }

  /** Asks git about the live sessions and the one on show. Gives whether there was anything to ask. */
  askGit(): Promise<boolean> {
    return this.git.catchUp(() => this.sessionsInHand());
  }

  /** Reads what the first view needs. False if it had to stop before the end. */
  readLive(mustStop: MustStop): boolean {
    const { recent, live } = this.sessions.transcripts;
    for (const node of recent.value.slice(0, live.value.size + FIRST_HEADERS)) node.isWanted.value = true;
    // Each session gets its turn, so that one long transcript does not keep the others from the first view.
    return this.readSessions(
      () => this.sessionsInHand(),
      (nodes) => nodes.map((node) => this.readWhole(node, mustStop)).every(Boolean),
    );
  }

  /** Reads on: all headers, then all work, then all plans, each from the newest. False if it had to stop. */
  readHistory(mustStop: MustStop): boolean {
    if (!this.readLive(mustStop)) return false;
    for (const node of this.sessions.transcripts.recent.value.filter(({ isWanted }) => !isWanted.value)) {
      if (mustStop()) return false;
      node.isWanted.value = true;
      void node.header.value;
    }
    if (
      !this.readSessions(
        () => this.sessionsToRead(),
        (nodes) => nodes.every((node) => !mustStop() && this.readWhole(node, mustStop)),
      )
    )
      return false;
    const maySave = this.isHistoryRead();
    for (const node of this.plans.nodes.value.filter(({ isWanted }) => !isWanted.value).reverse()) {
      if (mustStop()) return false;
      node.isWanted.value = true;
      if (node.derived.value && maySave) node.save();
    }
    return true;
  }

  /** Saves the plans' records, which are small. Half of history may tell another story, so it saves nothing. */
  saveRecords(): void {
    if (!this.isHistoryRead()) return;
    for (const node of this.unsavedPlans()) node.saveRecord();
    const { notes } = this.records.store;
    const inScope = this.records.notes.value.filter(
      ({ cwd }) => this.scope.elsewhere || this.sessions.transcripts.isInScope(cwd),
    );
    keepNotes(notes, this.output.value.notes, inScope, this.graph.report);
  }

  /** Saves the plans' work too, and whatever an earlier attempt could not. */
  save(): void {
    this.saveRecords();
    if (this.isHistoryRead()) for (const node of this.unsavedPlans()) node.save();
    for (const records of Object.values(this.records.store)) records.flush(this.graph.report);
  }

  /** Drops from the index what is about transcripts and plans that are gone, and tidies the store. */
  tidy({ afterForget = false } = {}): void {
    const { index, records, scope } = this;
    tidyStore(records.store, scope.configDirs[0], index, this.graph.now());
    this.lookAtStore();
    const sessions = scope.configDirs.flatMap(sessionIds).filter((id) => !records.forgotten.value.has(id));
    this.trails.tidy(sessions, settledTime(records.store, this.graph.now()));
    index.keepOnly("headers", sessions);
    index.keepOnly("digests", sessions);
    index.keepOnly("verdicts", sessions);
    index.keepOnly(
      "plans",
      records.planSummaries.value.map(({ id }) => id),
    );
    // A forgotten plan's titles must not wait for their age.
    index.keepOnly("titles", [], afterForget ? undefined : TITLES_KEPT_MS);
    index.removeOtherFormats();
  }

  /** The session's live process, as the registry has it at this moment. */
  registrationOf(session: string): Registration | null {
    const node = this.sessions.node(session);
    const configDir = node.session.value.configDir || this.scope.configDirs[0];
    return node.unlessLeftBehind(this.sessions.transcripts.registrationOf(session, configDir));
  }

  transcriptOf(session: string): string | null {
    return this.sessions.transcripts.node(session).file.value?.path ?? null;
  }

  /** Where a change means that there is something new to read. */
  pathsToWatch(): Set<string> {
    const transcripts = this.transcriptsInHand();
    const subagents = transcripts.flatMap((path) => [subagentFolder(path), ...subagentFolders(path, ignore)]);
    // A watcher that was started on a missing folder can miss its files, so the parent tells when it is there.
    const { choices, sessions, reviewed, comments, forgotten } = this.records.store;
    const records = [choices, sessions, reviewed, comments, forgotten].flatMap(
      ({ folder }) => [folder, dirname(folder)].find(existsSync) ?? [],
    );
    return new Set([
      ...this.scope.configDirs.map(registryFolder),
      ...transcripts,
      ...subagents,
      ...this.planFilesInHand(),
      ...records,
    ]);
  }

  private livePaths(): string[] {
    const { configDirs } = this.scope;
    return [
      ...configDirs.flatMap((configDir) => [registryFolder(configDir), configDir, projectsFolder(configDir)]),
      ...this.sessions.transcripts.projects.value.map(({ path }) => path),
      ...this.records.folders,
      ...this.transcriptsInHand(),
      ...this.planFilesInHand(),
    ];
  }

  /** The live sessions and the one on show. */
  private sessionsInHand(): SessionNode[] {
    const shown = this.sessions.listed.value.get(this.shownSession ?? "");
    return [...new Set([...this.sessions.live.value, ...(shown ? [shown] : [])])];
  }

  private transcriptsInHand(): string[] {
    return this.sessionsInHand().flatMap(({ parts }) => parts.value.flatMap(({ file }) => file.value?.path ?? []));
  }

  /** The plans of the sessions in hand, and the one on show. */
  private plansInHand(): PlanNode[] {
    const sessions = new Set(this.sessionsInHand().map(({ id }) => id));
    const isInHand = ([id, { spans }]: [string, PlanHistory]): boolean =>
      id === this.plans.included.value || spans.some(({ session }) => sessions.has(session));
    return [...this.plans.histories.value].filter(isInHand).map(([id]) => this.plans.node(id));
  }

  private planFilesInHand(): string[] {
    const plans = [...this.plansInHand(), ...this.plans.nodes.value.slice(-LATEST_PLANS)];
    return plans.flatMap(({ history }) => history.value?.path ?? []);
  }

  private unsavedPlans(): PlanNode[] {
    return this.plans.nodes.value.filter((node) => node.isWanted.value && node.derived.value && !node.isSaved);
  }

  private sessionsToRead(): SessionNode[] {
    const { readsDays } = this.scope;
    const since = readsDays === undefined ? 0 : this.graph.now() - readsDays * DAY;
    const files = this.sessions.transcripts.files.value;
    return [...this.sessions.listed.value.values()].filter(
      ({ id, registration }) => registration.value || (files.get(id)?.changedAt ?? 0) >= since,
    );
  }

  private readWhole(node: SessionNode, mustStop: MustStop): boolean {
    return node.readWhole(mustStop, () => void this.verdicts(node.id).value);
  }

  private unread(nodes: readonly SessionNode[]): SessionNode[] {
    return nodes.filter(({ id, knownDigest }) => knownDigest.value === null || this.verdicts(id).value === "unread");
  }

  /** Reading a session may show that another transcript belongs to it, so this goes on until none is left. */
  private readSessions(wanted: () => SessionNode[], read: (nodes: SessionNode[]) => boolean): boolean {
    for (let nodes = this.unread(wanted()); nodes.length > 0; nodes = this.unread(wanted()))
      if (!read(nodes)) return false;
    return true;
  }

  private isHistoryRead(): boolean {
    const { transcripts, listed } = this.sessions;
    return (
      transcripts.recent.value.every(({ isWanted }) => isWanted.value) &&
      this.unread([...listed.value.values()]).length === 0
    );
  }

  /** Null once there is nothing left to read. */
  private percentRead(): number | null {
    const { recent, files } = this.sessions.transcripts;
    const sizeOf = (nodes: readonly { id: string }[]): number =>
      nodes.reduce((sum, { id }) => sum + 1 + (files.value.get(id)?.size ?? 0), 0);
    const left =
      sizeOf(recent.value.filter(({ isWanted }) => !isWanted.value)) + sizeOf(this.unread(this.sessionsToRead()));
    if (left === 0 && this.plans.nodes.value.every(({ isWanted }) => isWanted.value)) return null;
    return Math.min(99, Math.floor(100 * (1 - left / Math.max(1, sizeOf(recent.value)))));
  }
}
