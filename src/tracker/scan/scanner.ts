// Decides what the graph reads, and when: what the first view needs, and then history from the newest.

import { isDeepStrictEqual } from "node:util";
import type { ReadonlySignal } from "@preact/signals-core";
import { withConfigDirMistakes } from "../../agents/claude/configDirCheck";
import type { Problem } from "../../core/base/problem";
import { DAY } from "../../core/base/time";
import { hasExpired } from "../../core/progress/retention";
import type { Scan } from "../../core/queue/scan";
import type { Registration } from "../../core/session/registry";
import { Index } from "../../store/cache";
import type { UserWrites } from "../../store/store";
import { keepNotes, openStore, userWrites } from "../../store/store";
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
import { InHand } from "./inHand";
import type { Scope } from "./scope";
import { discardExpiredPlans, tidy } from "./upkeep";
import { WorkTexts } from "./workTexts";

/** How many ended sessions the first view has beside the live ones. */
const FIRST_HEADERS = 40;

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
  readonly inHand: InHand;
  private readonly verdicts: VerdictGraph;
  private readonly graph: Graph;
  private readonly output: ReadonlySignal<ScanOfFiles>;
  private last: Scan | undefined;

  constructor(
    private readonly scope: Scope,
    now: () => number,
  ) {
    const [configDir] = scope.configDirs;
    const [graph, index, store] = [new Graph(now), new Index(configDir), openStore(configDir)];
    this.graph = graph;
    this.records = new RecordGraph(graph, index, store);
    this.sessions = new SessionGraph(
      new TranscriptGraph(graph, index, scope, store),
      repositoriesIn(graph, index, scope),
      this.records,
    );
    this.plans = new PlanGraph(this.sessions, this.records, (plan) => hasExpired(plan, scope.keepFinishedDays, now()));
    this.inHand = new InHand(this.plans);
    this.git = new GitQueue(this.sessions, scope.trusted);
    this.texts = new WorkTexts(this.sessions.transcripts, this.git);
    this.verdicts = verdictGraph(this.sessions, this.texts);
    this.trails = new Trails(this.plans, this.git);
    this.writes = userWrites(
      store,
      () => tidy(this.plans, this.trails, true),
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
    this.trails.lookEverywhere();
    this.readHistory(NEVER);
    this.save();
    return this.current();
  }

  /** What has been read so far. It is the very same object while nothing has changed. */
  current(more: readonly Problem[] = []): Scan {
    for (const node of this.inHand.plans()) node.isWanted.value = true;
    const { losses, ...files } = this.output.value;
    const problems = [...withConfigDirMistakes([...this.graph.problems, ...more], this.scope.configDirs), ...losses];
    const scan = { ...files, problems, reading: this.percentRead() };
    if (this.last === undefined || !isDeepStrictEqual(scan, this.last)) this.last = scan;
    return this.last;
  }

  lookEverywhere(): void {
    this.graph.lookEverywhere();
    discardExpiredPlans(this.plans);
  }

  /** Looks where change is likely. That grows with the live sessions, and not with history. */
  lookAtLive(): void {
    const before = this.inHand.inputs();
    this.graph.lookAt(before);
    // A session that has just been resumed was not live a moment ago.
    this.graph.lookAt(this.inHand.inputs().filter((path) => !before.includes(path)));
  }

  /** Asks git about the live sessions and the one on show. Gives whether there was anything to ask. */
  askGit(): Promise<boolean> {
    return this.git.catchUp(() => this.inHand.sessions());
  }

  /** Reads what the first view needs. False if it had to stop before the end. */
  readLive(mustStop: MustStop): boolean {
    const { recent, live } = this.sessions.transcripts;
    for (const node of recent.value.slice(0, live.value.size + FIRST_HEADERS)) node.isWanted.value = true;
    // Each session gets its turn, so that one long transcript does not keep the others from the first view.
    return this.readSessions(
      () => this.inHand.sessions(),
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

  tidy(): void {
    tidy(this.plans, this.trails, false);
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
