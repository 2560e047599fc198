// Sessions: transcripts joined with each other and with the registry, and what their work comes to.

import { computed, signal } from "@preact/signals-core";
import type { LineCounts } from "../../agents/claude/lineCounts";
import { archivedAt } from "../../agents/claude/projects";
import { registryFolder } from "../../agents/claude/registry";
import type { Relatives } from "../../agents/claude/related";
import { relate } from "../../agents/claude/related";
import { eventsAt } from "../../agents/claude/tail";
import { masked } from "../../core/base/secrets";
import { DAY } from "../../core/base/time";
import type { Digest } from "../../core/progress/digest";
import { digestOf, digestOfHeader } from "../../core/progress/digest";
import { entriesOf } from "../../core/progress/plans";
import { reconcile } from "../../core/receipt/git/reconcile";
import type { GitRecord } from "../../core/receipt/git/record";
import type { Header } from "../../core/session/header";
import { emptyHeader } from "../../core/session/header";
import type { RepositoryLookup } from "../../core/session/pullActions";
import { pullActionsOf } from "../../core/session/pullActions";
import type { Registration } from "../../core/session/registry";
import type { Session, SessionLog, Transcripts } from "../../core/session/session";
import { cwdOf, forkTimeOf, ownRecords, sessionLogOf } from "../../core/session/session";
import type { LiveState } from "../../core/session/stop";
import { liveStateOf } from "../../core/session/stop";
import type { Transcript } from "../../core/session/transcript";
import { emptyTranscript } from "../../core/session/transcript";
import type { WorkLog } from "../../core/session/workLog";
import { hashOf } from "../../store/cache";
import { causeOf } from "../../system/errors";
import { family, stable } from "./graph";
import type { RecordGraph } from "./records";
import type { TranscriptGraph, TranscriptNode } from "./transcripts";

/** A registry file has no heartbeat, and a container that is removed leaves it behind. This allows for a long weekend. */
const LONGEST_UNVERIFIED_SILENCE = 4 * DAY;

const NO_RELATIVES: Relatives = { formerIds: [], teammateIds: [], parentIds: [] };

export type SessionDigest = Digest & { lineCounts: LineCounts[] };

/** A log lives for as long as the reading that it was made from. */
const logs = new WeakMap<Transcript, { stamp: string; told: SessionLog; reconciled?: SessionLog }>();

export class SessionNode {
  constructor(
    readonly id: string,
    private readonly all: SessionGraph,
  ) {}

  private readonly relatives = stable(() => this.all.relatives.value.get(this.id) ?? NO_RELATIVES);

  /** The transcripts that make up the session, its own first. */
  readonly parts = computed((): TranscriptNode[] => {
    const { formerIds, teammateIds } = this.relatives.value;
    return [this.id, ...formerIds, ...teammateIds].map(this.all.transcripts.node);
  });

  private readonly parents = computed(() => this.relatives.value.parentIds.map(this.all.transcripts.node));

  /** A job has no transcript until its first turn, and then one that starts with a copy of the conversation. */
  private readonly conversation = computed(() => this.parts.value.slice(0, 1 + this.relatives.value.formerIds.length));

  private readonly header = stable((): Header => {
    const headers = this.conversation.value.map(({ header }) => header.value);
    const titles = Object.assign({}, ...headers.map((header) => header.titles).reverse());
    return { ...(headers.find(({ activeAt }) => activeAt > 0) ?? headers[0] ?? emptyHeader()), titles };
  });

  readonly registration = stable(() =>
    this.unlessLeftBehind(this.all.transcripts.live.value.get(this.id)?.registration ?? null),
  );

  private readonly isBusy = computed(() => this.registration.value?.activity === "busy");

  /** What this process has last heard from git. It is later than what the store has. */
  private readonly freshGitRecord = signal<GitRecord | undefined>(undefined);

  readonly gitRecord = stable(() => this.freshGitRecord.value ?? this.all.records.gitRecord(this.id));

  private readonly transcriptRevision = computed(() =>
    this.parts.value.flatMap(({ revision }) => revision.value || []).join(),
  );

  private readonly revision = computed(() => {
    const record = this.gitRecord.value;
    return this.transcriptRevision.value + (record ? hashOf(JSON.stringify(masked(record))) : "");
  });

  readonly session = stable((): Session => {
    const { id, all } = this;
    const { configDir } = all.transcripts.node(id).file.value ??
      all.transcripts.live.value.get(id) ?? { configDir: "" };
    return {
      id,
      formerIds: this.relatives.value.formerIds,
      configDir,
      registration: this.registration.value,
      revision: this.revision.value,
      header: this.header.value,
      parents: this.parents.value.map(({ header }) => header.value),
    };
  });

  /** Changes whenever the log does. */
  readonly logStamp = computed(() =>
    [this.revision.value, this.isBusy.value, ...this.relatives.value.parentIds].join(" "),
  );

  readonly isWhole = computed(() => this.parts.value.every(({ isWhole }) => isWhole.value));

  /** Null until the session's work has been read, by this process or an earlier one. */
  readonly knownDigest = stable((): SessionDigest | null => {
    const { index, scope } = this.all.transcripts;
    const digest = (): SessionDigest => ({
      ...digestOf(this.transcripts(), this.log(), eventsAt, scope.configDirs),
      lineCounts: this.parts.value.flatMap((part) => part.read().map(({ lineCounts }) => structuredClone(lineCounts))),
    });
    return this.all.unlessFaulty(this.id, { ...digestOfHeader(emptyHeader()), lineCounts: [] }, () => {
      if (this.registration.value) return this.isWhole.value ? digest() : null;
      const stamp = this.logStamp.value;
      return this.isWhole.value
        ? index.remember("digests", this.id, stamp, digest)
        : (index.get<SessionDigest>("digests", this.id, stamp) ?? null);
    });
  });

  readonly digest = computed(
    (): SessionDigest => this.knownDigest.value ?? { ...digestOfHeader(this.header.value), lineCounts: [] },
  );

  readonly planEntries = stable(() => entriesOf(this.session.value, this.digest.value));

  readonly pullActions = stable(() =>
    pullActionsOf(this.session.value, this.digest.value.pullActions, this.all.repositories),
  );

  /** What only a live session has: its turn, and files that another agent may be changing too. */
  readonly liveState = stable((): LiveState | null => {
    const registration = this.registration.value;
    if (registration === null || this.knownDigest.value === null) return null;
    return this.all.unlessFaulty(this.id, null, () => liveStateOf(this.transcripts(), this.log(), registration));
  });

  readonly isListed = computed((): boolean => {
    const { transcripts } = this.all;
    const session = this.session.value;
    if (session.registration) return true;
    if (this.all.records.forgotten.value.has(this.id)) return false;
    const isRecent = (transcripts.files.value.get(this.id)?.changedAt ?? 0) >= transcripts.since.value;
    return isRecent && cwdOf(session) !== "" && transcripts.isInScope(cwdOf(session)) && !this.isArchived();
  });

  /** An archived session counts as an old one, until a later prompt. */
  private isArchived(): boolean {
    const { graph, scope, node } = this.all.transcripts;
    const path = node(this.id).file.value?.path;
    if (path === undefined || scope.recentDays === null) return false;
    graph.repeatEachRound();
    return (archivedAt(path) ?? 0) > (this.header.value.promptedAt ?? 0);
  }

  /** The log as the transcripts have it. They are read, unless they are in memory. */
  transcriptLog(): SessionLog {
    return this.logs().told;
  }

  /** The log held to what git has shown. */
  log(): SessionLog {
    const logs = this.logs();
    logs.reconciled ??= reconcile(logs.told, this.gitRecord.value);
    return logs.reconciled;
  }

  /** Where the prompts and each turn's last words are, without those of subagents and what a fork has copied. */
  dialogue(): Record<"prompts" | "lastWords", WorkLog["lastWords"]> & { pulls: { at: number; url: string }[] } {
    const own = { ...this.transcripts(), subagents: [] };
    return {
      prompts: ownRecords(own, ({ given }) => given.filter((one) => one.kind === "prompt")),
      lastWords: ownRecords(own, ({ lastWords }) => lastWords),
      // A pull request that a turn only looked at is not its work.
      pulls: this.pullActions.value.flatMap(({ kind, at, pull }) => (kind === "viewed" ? [] : { at, url: pull.url })),
    };
  }

  /** Looks at the session's files at this moment, since no watcher covers a session outside the window's scope. */
  lookAgain(): void {
    const { graph, scope } = this.all.transcripts;
    graph.lookAt([
      ...scope.configDirs.map(registryFolder),
      ...this.parts.value.flatMap(({ file }) => file.value?.path ?? []),
    ]);
  }

  /** Drops the readings, so that a later change to the transcripts costs only their headers. */
  unread(): void {
    for (const part of [...this.parents.value, ...this.parts.value]) {
      this.all.transcripts.letGo(part);
      part.isWhole.value = false;
    }
  }

  keepGitRecord(record: GitRecord): void {
    if (record.commits.length + record.settled.length === 0 && record.checkout === null) return;
    this.freshGitRecord.value = record;
    if (!this.all.records.forgotten.value.has(this.id)) this.all.records.store.git.stage(this.id, record);
  }

  /** Reads on until it must stop. True once all is read, and `use` has had the reading. */
  readWhole(mustStop: () => boolean, use: () => void): boolean {
    const { transcripts } = this.all;
    if (![...this.parents.value, ...this.parts.value].every((part) => part.readWhole(mustStop))) return false;
    use();
    // The header is remembered while the reading is at hand. After that, only a plan or a receipt needs the reading.
    const [{ registration }, { planEvents }] = [this.session.value, this.digest.value];
    const isOnPlan = planEvents.some(({ kind }) => kind !== "edited" && kind !== "mentioned");
    if (registration === null && !isOnPlan) for (const part of this.parts.value) transcripts.letGo(part);
    return true;
  }

  /** A registration that cannot be checked is believed only while its session shows signs of life. */
  unlessLeftBehind(registration: Registration | null): Registration | null {
    if (registration === null || registration.verified) return registration;
    const { graph } = this.all.transcripts;
    graph.repeatEachRound();
    const subagents = this.parts.value.flatMap(({ parts }) => parts.value).slice(1);
    const times = [registration.changedAt, this.header.value.activeAt, ...subagents.map(({ changedAt }) => changedAt)];
    return graph.now() - Math.max(...times) > LONGEST_UNVERIFIED_SILENCE ? null : registration;
  }

  private logs(): { told: SessionLog; reconciled?: SessionLog } {
    const [transcripts, stamp] = [this.transcripts(), this.logStamp.value];
    const known = logs.get(transcripts.main);
    const current =
      known?.stamp === stamp ? known : { stamp, told: sessionLogOf(this.id, transcripts, this.isBusy.value) };
    logs.set(transcripts.main, current);
    return current;
  }

  private transcripts(): Transcripts {
    const read = (node: TranscriptNode): Transcript[] => node.read().map(({ transcript }) => transcript);
    const conversation = this.conversation.value.map(read);
    const teammates = this.parts.value.slice(conversation.length).flatMap(read);
    const mains = conversation.flatMap((all) => all.slice(0, 1));
    const main = mains.find(({ header }) => header.activeAt > 0) ?? mains[0] ?? emptyTranscript();
    return {
      main,
      subagents: [...conversation.flatMap((all) => all.slice(1)), ...teammates],
      forkedAt: forkTimeOf(
        main,
        this.parents.value.flatMap((parent) => read(parent).slice(0, 1)),
      ),
    };
  }
}

export class SessionGraph {
  readonly node = family((id) => new SessionNode(id, this));

  constructor(
    readonly transcripts: TranscriptGraph,
    readonly repositories: RepositoryLookup,
    readonly records: RecordGraph,
  ) {}

  /** The sessions whose headers have been read, in or near the scope. */
  readonly relatives = computed(() =>
    relate(this.transcripts.recent.value.filter(({ isWanted }) => isWanted.value).map(({ ties }) => ties.value)),
  );

  /** The sessions in scope by id: the live ones, and then the others from the newest. */
  readonly listed = computed((): Map<string, SessionNode> => {
    const nodes = [...this.relatives.value.keys()].map(this.node).filter(({ isListed }) => isListed.value);
    return new Map(nodes.map((node) => [node.id, node]));
  });

  readonly live = computed(() => [...this.listed.value.values()].filter(({ registration }) => registration.value));

  /** A fault in the rules must cost no more than the one session that meets it. */
  unlessFaulty<T>(session: string, otherwise: T, compute: () => T): T {
    try {
      return compute();
    } catch (error) {
      this.transcripts.graph.report(`Session ${session} was not read whole: ${causeOf(error)}.`, "unexpected");
      return otherwise;
    }
  }
}
