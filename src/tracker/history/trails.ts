// The trails of all sessions, of any age and folder. Only their labels stay in memory.

import { isWithin } from "../../core/base/paths";
import type { KeptTrail, Trail, TrailEntry, TrailTitle } from "../../core/history/trail";
import { withEarlier } from "../../core/history/trailOf";
import type { DerivedPlan } from "../../core/progress/plans";
import { hasExpired } from "../../core/progress/retention";
import { cwdOf } from "../../core/session/session";
import { ownTitles, titleOf } from "../../core/session/title";
import { marksBySession } from "../../core/view/sessions/marks";
import { hashOf } from "../../store/cache";
import { ignore } from "../../system/errors";
import type { GitQueue } from "../git/gitQueue";
import { family, Graph } from "../graph/graph";
import type { PlanGraph } from "../graph/plans";
import { RecordGraph } from "../graph/records";
import { repositoriesIn } from "../graph/repositories";
import { SessionGraph, SessionNode } from "../graph/sessions";
import { TranscriptGraph } from "../graph/transcripts";
import { KeptTrails, type TrailLabel } from "./keptTrails";
import { mainCheckoutOf, readTrail } from "./readTrail";

type MustStop = () => boolean;
const NEVER: MustStop = () => false;

const revisionOf = (node: SessionNode): string => hashOf(node.logStamp.value);

export class Trails {
  /** The sessions of the window's scope, which are watched closely. */
  private readonly near: SessionGraph;
  /** Every session. Nothing of it is read before the first question, and its problems are no window's. */
  private readonly all: SessionGraph;
  private readonly kept: KeptTrails;
  private isStale = false;
  /** The sessions that idle time has yet to look at, the next one last. Null when they are to be listed again. */
  private queue: string[] | null = null;
  private turnEnds = "";
  private listing = "";
  private checkoutOf = family((cwd) => this.findCheckout(cwd));

  constructor(
    private readonly plans: PlanGraph,
    private readonly git: GitQueue,
  ) {
    this.near = plans.sessions;
    const { index, scope, graph: nearGraph } = this.near.transcripts;
    const { store } = plans.records;
    const graph = new Graph(nearGraph.now);
    const wide = { ...scope, folders: null, elsewhere: true, recentDays: null, trusted: false };
    const [inside, outside] = [this.near.repositories, repositoriesIn(graph, index, wide)];
    this.all = new SessionGraph(
      new TranscriptGraph(graph, index, wide, store),
      // Git runs only in the workspace's own repositories.
      { ...outside, remotesOf: (folder) => (git.repositoryFor(folder) ? inside : outside).remotesOf(folder) },
      new RecordGraph(graph, index, store),
    );
    this.kept = new KeptTrails(index, store.trails);
  }

  /** The newest first. A session that has no trail yet is told by its header. */
  list(): TrailEntry[] {
    this.readHeaders(NEVER);
    const sessions = this.sessions();
    const gone = this.kept.storedBeside([...this.all.transcripts.files.value.keys(), ...sessions]);
    const { bySession } = marksBySession(this.near.records.marks.value);
    return [...sessions.map((id) => this.entryOf(id)), ...gone.map((label) => entryOf(label, label.revision))]
      .filter(({ session, cwd }) => cwd !== "" && !this.isForgotten(session))
      .map((entry) => ({ ...entry, stamp: `${entry.stamp} ${bySession.get(entry.session)?.name?.at ?? ""}` }))
      .sort((a, b) => b.to - a.to);
  }

  /** Names every session of the list, and reads no trail. */
  titles(): TrailTitle[] {
    const entries = this.list();
    const stored = new Map(this.kept.storedBeside(this.sessions()).map((label) => [label.session, label]));
    return entries.map(({ session, cwd, repository, to }) => {
      const own = this.nodeOf(session).session.value;
      const title = (this.kept.label(session) ?? stored.get(session))?.title ?? titleOf(own, ownTitles(own, ""), null);
      return this.named({ session, title, cwd, repository, to });
    });
  }

  /** The trail as of now. The transcript is read unless the index or the store is up to date. */
  of(session: string): Trail | null {
    if (this.isForgotten(session)) return null;
    this.readHeaders(NEVER);
    if (!this.hasTranscript(session)) return this.known(session);
    const indexed = this.kept.indexed(session);
    const kept = this.holds(indexed, session) ? indexed : this.make(session, NEVER);
    return kept ? this.named(kept.trail) : this.known(session);
  }

  /** Brings one session's trail up to date. False if it had to stop. */
  catchUp(session: string, mustStop: MustStop): boolean {
    return !this.isBehind(session) || this.make(session, mustStop) !== undefined;
  }

  /** Never reads a transcript, so the trail may lack the latest work. Its entry's stamp changes once it has that. */
  known(session: string): Trail | null {
    if (this.isForgotten(session)) return null;
    const wasIndexed = this.kept.label(session) !== null;
    const indexed = this.kept.indexed(session);
    if (wasIndexed && indexed === null) this.queue?.push(session);
    const kept = indexed ?? this.kept.stored(session);
    return kept && this.named(kept.trail);
  }

  /** A session of any age or folder, read whole. Null once its transcript is gone. */
  readSession(session: string): SessionNode | null {
    const listed = this.near.listed.value.get(session);
    if (listed === undefined) {
      if (this.isForgotten(session)) return null;
      this.readHeaders(NEVER);
    }
    const node = listed ?? this.all.node(session);
    if (!node.registration.value && !this.hasTranscript(session)) return null;
    for (const part of node.parts.value) part.readWhole(NEVER);
    return node;
  }

  /** Whether `readOn` has anything to look at. */
  get isDue(): boolean {
    return this.queue?.length !== 0 || this.isStale || this.turnEnds !== this.liveTurnEnds();
  }

  /** Makes the trails that are missing or behind: this window's first, and each from the newest. False if it had to stop. */
  readOn(mustStop: MustStop): boolean {
    if (!this.readHeaders(mustStop)) return false;
    if (this.queue === null || this.turnEnds !== this.liveTurnEnds()) {
      const isHere = (id: string): number => Number(this.near.transcripts.files.value.has(id));
      this.queue = this.sessions()
        .reverse()
        .sort((a, b) => isHere(a) - isHere(b));
    }
    this.turnEnds = this.liveTurnEnds();
    for (let session = this.queue.at(-1); session !== undefined; session = this.queue.at(-1)) {
      if (mustStop() || !this.catchUp(session, mustStop)) return false;
      this.queue.pop();
    }
    return true;
  }

  /** Has the next question look at the disk again. */
  lookEverywhere(): void {
    this.isStale = true;
  }

  /** The ids of all transcripts that make up a session. */
  idsOf(session: string): string[] {
    this.readHeaders(NEVER);
    return this.nodeOf(session).parts.value.map(({ id }) => id);
  }

  /** Removes the store's trails that are past keeping at `time`, and the index's of other sessions than these. */
  tidy(sessions: readonly string[], time: number): void {
    const { index, scope } = this.near.transcripts;
    // The time moves once a week, which spares the starts in between a look at every trail.
    index.remember("store", "expiredTrails", `${time} ${scope.keepFinishedDays}`, () => {
      const expired = this.kept.storedBeside([]).filter(({ to }) => this.isPastKeeping(to, time));
      for (const { session } of expired) this.near.records.store.trails.remove(session, ignore);
      return expired.length;
    });
    this.kept.keepOnly(sessions);
  }

  private isPastKeeping(activeAt: number, time: number): boolean {
    return hasExpired({ finished: true, activeAt }, this.near.transcripts.scope.keepFinishedDays, time);
  }

  private isForgotten(session: string): boolean {
    return this.near.records.forgotten.value.has(session);
  }

  private hasTranscript(session: string): boolean {
    return this.nodeOf(session).parts.value.some(({ parts }) => parts.value.length > 0);
  }

  private liveTurnEnds(): string {
    return this.near.live.value.map(({ id, session }) => `${id} ${session.value.header.turnEndedAt}`).join();
  }

  /** Only all headers together tell which transcripts are forks, or parts of another session. */
  private readHeaders(mustStop: MustStop): boolean {
    const { graph, recent } = this.all.transcripts;
    // A session that leaves the window's list, as it ends elsewhere or loses its transcript, is this graph's to know.
    const listing = [this.near.listed.value.size, ...this.near.live.value.map(({ id }) => id)].join();
    if (this.isStale || listing !== this.listing) {
      graph.lookEverywhere();
      this.checkoutOf = family((cwd) => this.findCheckout(cwd));
      [this.isStale, this.queue, this.listing] = [false, null, listing];
    }
    for (const node of recent.value.filter(({ isWanted }) => !isWanted.value)) {
      if (mustStop()) return false;
      void node.header.value;
      node.isWanted.value = true;
    }
    return true;
  }

  /** The sessions that have a transcript: the live ones, and then the others from the newest. */
  private sessions(): string[] {
    const { relatives, transcripts } = this.all;
    const unseen = [...this.near.listed.value.keys()].filter((id) => !transcripts.files.value.has(id));
    const ids = new Set([...this.near.live.value.map(({ id }) => id), ...unseen, ...relatives.value.keys()]);
    return [...ids].filter((id) => !this.isForgotten(id) && this.hasTranscript(id));
  }

  /** The window's own node serves where it is live, or has seen a change first. */
  private nodeOf(session: string): SessionNode {
    const [near, far] = [this.near.listed.value.get(session), this.all.node(session)];
    const isAhead = near && (near.registration.value || near.session.value.revision !== far.session.value.revision);
    return isAhead ? near : far;
  }

  private entryOf(session: string): TrailEntry {
    const node = this.nodeOf(session);
    const [label, revision] = [this.kept.label(session), revisionOf(node)];
    if (label?.revision === revision) return entryOf(label, revision);
    const [cwd, to] = [cwdOf(node.session.value), node.session.value.header.activeAt];
    // A file that was copied or restored is younger than its content, and so does not tell when the session began.
    const createdAt = Math.min(...node.parts.value.map(({ file }) => file.value?.createdAt ?? 0));
    const from = label?.from ?? (createdAt < to ? createdAt : 0);
    return { session, cwd, repository: this.checkoutOf(cwd), from, to, stamp: `${revision} ${label?.revision}` };
  }

  private findCheckout(cwd: string): string | null {
    const former = (): string | undefined =>
      this.near.records.store.worktrees.read(ignore).find(({ path }) => isWithin(cwd, path))?.repository;
    const folder = mainCheckoutOf(cwd) === null ? former() : cwd;
    return folder ? mainCheckoutOf(folder) : null;
  }

  private depthOf(session: string): number {
    const knowsPlans = Boolean(this.near.listed.value.get(session)?.knownDigest.value);
    return Number(knowsPlans) + Number(this.git.repositoryFor(cwdOf(this.nodeOf(session).session.value)) !== null);
  }

  private holds(kept: Omit<KeptTrail, "trail"> | null, session: string): boolean {
    return (
      kept?.revision === revisionOf(this.nodeOf(session)) && (kept.depth === 2 || kept.depth >= this.depthOf(session))
    );
  }

  /** A turn that still runs is no reason to make a trail again. */
  private isBehind(session: string): boolean {
    if (this.isForgotten(session) || !this.hasTranscript(session)) return false;
    const label = this.kept.label(session);
    const { registration, header } = this.nodeOf(session).session.value;
    if (label && registration?.activity === "busy" && header.turnEndedAt === null) return false;
    // Another window may have made it meanwhile.
    return !this.holds(label, session) && !this.holds(this.kept.indexed(session), session);
  }

  /** Undefined if it had to stop, and null if the session met a fault. */
  private make(session: string, mustStop: MustStop): KeptTrail | null | undefined {
    const isFar = this.nodeOf(session) === this.all.node(session);
    // A node of its own takes the session's digest out of memory with it.
    const node = isFar ? new SessionNode(session, this.all) : this.nodeOf(session);
    const made = this.all.unlessFaulty<KeptTrail | null | undefined>(session, null, () => {
      let kept: KeptTrail | undefined;
      const use = (): void => {
        // Reading a session may show that another transcript belongs to it.
        if (node.isWhole.value) kept = this.keep(node);
      };
      while (kept === undefined) if (!node.readWhole(mustStop, use)) return undefined;
      return kept;
    });
    if (isFar && made !== undefined) node.unread();
    return made;
  }

  private keep(node: SessionNode): KeptTrail {
    const stored = this.kept.stored(node.id);
    const { graph, scope } = this.near.transcripts;
    const cwd = cwdOf(node.session.value);
    const read = readTrail(node, {
      configDirs: scope.configDirs,
      checkout: this.checkoutOf(cwd) ?? stored?.trail.repository ?? null,
      formerWorktrees: this.near.records.store.worktrees.read(ignore).map(({ path }) => path),
      repository: this.git.repositoryFor(cwd),
      plans: this.plansOf(node),
    });
    const { work, subagentsMissing } = node.log();
    const trail = stored ? withEarlier(read, stored.trail, subagentsMissing > 0) : read;
    const hasCommitted = stored !== null || work.some(({ kind }) => kind === "commit");
    const kept = { trail, revision: revisionOf(node), depth: this.depthOf(node.id) };
    return this.kept.keep(kept, hasCommitted && !this.isPastKeeping(trail.to, graph.now()));
  }

  /** Where the window follows the session, the trail tells of its plans what the panel does. */
  private plansOf(node: SessionNode): DerivedPlan[] {
    const { plans, near } = this;
    if (!near.listed.value.get(node.id)?.knownDigest.value) return plans.ofSessionAlone(node);
    return [...plans.histories.value]
      .filter(([, { spans }]) => spans.some(({ session }) => session === node.id))
      .flatMap(([id]) => plans.node(id).derived.value ?? []);
  }

  private named<T extends TrailTitle>(trail: T): T {
    const mark = this.near.records.marks.value.find((one) => one.kind === "name" && one.session === trail.session);
    return mark?.kind === "name" && mark.name ? { ...trail, title: mark.name } : trail;
  }
}

function entryOf({ session, cwd, repository, from, to, depth }: TrailLabel, revision: string): TrailEntry {
  return { session, cwd, repository, from, to, stamp: `${revision} ${depth}` };
}
