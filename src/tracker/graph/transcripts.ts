// The transcripts on disk as inputs, and their readings.

import { existsSync } from "node:fs";
import { computed, signal } from "@preact/signals-core";
import type { TranscriptFile, TranscriptPart } from "../../agents/claude/projects";
import { partsOf, projectFolders, projectsFolder, transcriptsIn } from "../../agents/claude/projects";
import { Registry, registryFolder } from "../../agents/claude/registry";
import type { Ties } from "../../agents/claude/related";
import { skimHeader } from "../../agents/claude/skim";
import { Tail } from "../../agents/claude/tail";
import { isWithin } from "../../core/base/paths";
import { DAY } from "../../core/base/time";
import type { Header } from "../../core/session/header";
import { emptyHeader, finishedHeader } from "../../core/session/header";
import type { Registration } from "../../core/session/registry";
import type { Index } from "../../store/cache";
import type { Store } from "../../store/store";
import { fail, tryReading } from "../../system/errors";
import type { Scope } from "../scan/scope";
import { foldersOf } from "../scan/scope";
import { family, type Graph, stable } from "./graph";

/** The readings of this much transcript stay in memory, beside those of live sessions. They take a twentieth of it. */
const BYTES_KEPT = 400 * 1024 * 1024;

const NEVER = (): boolean => false;

export type LocatedTranscript = TranscriptFile & { configDir: string };

/** The transcript of one session id, with its subagents'. */
export class TranscriptNode {
  /** Nothing of a transcript is read until it is wanted: first its header, and later all of it. */
  readonly isWanted = signal(false);
  readonly isWhole = signal(false);
  /** The session's own comes first. Empty until it has been read whole, and again once it has been let go. */
  private tails: Tail[] = [];

  constructor(
    readonly id: string,
    private readonly all: TranscriptGraph,
  ) {}

  readonly file = stable(() => {
    const file = this.all.files.value.get(this.id);
    return file ? { path: file.path, configDir: file.configDir, createdAt: file.createdAt } : null;
  });

  /** The files with their stamps, the session's own first. */
  readonly parts = computed((): TranscriptPart[] => {
    const { graph } = this.all;
    const path = this.file.value?.path;
    return path === undefined ? [] : graph.input(path, () => partsOf(path, graph.report));
  });

  readonly revision = computed(() => this.parts.value.map(({ version }) => version).join());

  readonly isLive = computed(() => this.all.live.value.has(this.id));

  readonly header = stable((): Header => {
    const { graph, index } = this.all;
    const [own] = this.parts.value;
    if (own === undefined) return emptyHeader();
    const read = (): Header => finishedHeader(this.read()[0]?.transcript.header ?? emptyHeader());
    if (this.isWhole.value)
      return this.isLive.value || this.all.isForgotten(this.id)
        ? read()
        : index.remember("headers", this.id, own.version, read);
    return (
      index.get<Header>("headers", this.id, own.version) ??
      tryReading(own.path, graph.report, skimHeader) ??
      emptyHeader()
    );
  });

  readonly ties = stable((): Ties => {
    const { teammate, teammates, continuedIn, firstUuid, forkedFrom } = this.header.value;
    const [isLive, createdAt] = [this.isLive.value, this.file.value?.createdAt ?? 0];
    return { id: this.id, isLive, createdAt, teammate, teammates, continuedIn, firstUuid, forkedFrom };
  });

  get bytesInMemory(): number {
    return this.tails.reduce((sum, { offset }) => sum + offset, 0);
  }

  /** The readings, brought up to date. No computation may hold on to them, or they could never be let go. */
  read(mustStop = NEVER): readonly Tail[] {
    const known = new Map(this.tails.map((tail) => [tail.path, tail]));
    const isBehind = ({ version }: Tail, part: TranscriptPart): boolean => version !== part.version;
    this.tails = this.parts.value.map((part, position) => {
      const tail = known.get(part.path) ?? new Tail(part.path);
      if (!isBehind(tail, part) || (position > 0 && mustStop())) return tail;
      return tryReading(part.path, this.all.graph.report, () => tail.read(mustStop)) ?? tail;
    });
    this.all.keepInMemory(this);
    return this.tails;
  }

  /** Reads on until it must stop. True once all has been read, as far as it can be. */
  readWhole(mustStop: () => boolean): boolean {
    if (this.isWhole.value) return true;
    const before = this.bytesInMemory;
    const isDone =
      this.read(mustStop).every(({ version }) => version !== null) || (this.bytesInMemory === before && !mustStop());
    if (isDone) this.isWhole.value = true;
    return isDone;
  }

  letGo(): void {
    this.tails = [];
  }
}

/** Finds the live sessions and the transcripts of a scope. */
export class TranscriptGraph {
  readonly node = family((id) => new TranscriptNode(id, this));
  private readonly registry = family((configDir) => new Registry(configDir));
  /** The nodes that hold readings, the one that was used last at the end. */
  private readonly inMemory = new Set<TranscriptNode>();

  constructor(
    readonly graph: Graph,
    readonly index: Index,
    readonly scope: Scope,
    private readonly store: Store,
  ) {}

  /** The folders whose sessions count, or null for all. */
  readonly folders = stable(() => {
    this.graph.repeatEachRound();
    return foldersOf(this.scope, this.store, this.graph.report);
  });

  readonly live = stable(() => {
    const { graph, scope } = this;
    const all = scope.configDirs.flatMap((configDir) => {
      const registry = graph.input(registryFolder(configDir), () => this.registry(configDir).read(graph.report));
      return [...registry.values()].map((registration) => ({ registration, configDir }));
    });
    const inScope = all.filter(({ registration }) => scope.elsewhere || this.isInScope(registration.cwd));
    return new Map(inScope.map((one) => [one.registration.session, one]));
  });

  private readonly liveFolders = stable(() =>
    [...this.live.value].map(([id, { registration }]) => [id, registration.cwd] as const),
  );

  readonly projects = stable(() => {
    const { graph, scope } = this;
    const folders = this.folders.value && [...this.folders.value, ...this.liveFolders.value.map(([, cwd]) => cwd)];
    return scope.configDirs.flatMap((configDir) => {
      graph.dependOn(projectsFolder(configDir));
      return projectFolders(configDir, folders, graph.report)
        .filter((path) => scope.projectFolders?.includes(path) ?? true)
        .map((path) => ({ path, configDir }));
    });
  });

  private readonly filesIn = family((project) =>
    computed(() => {
      this.graph.dependOn(project);
      // An append leaves the folder's stamp as it was. So the files' times are read again when a session ends, too.
      this.graph.repeatEachRound();
      void this.liveFolders.value;
      return transcriptsIn(project, this.graph.report);
    }),
  );

  /** Every transcript by its session's id, the newest first. Of two copies, the one that went on counts. */
  readonly files = computed((): Map<string, LocatedTranscript> => {
    const all = this.projects.value.flatMap(({ path, configDir }) =>
      this.filesIn(path).value.map((file) => ({ ...file, configDir })),
    );
    const files = new Map<string, LocatedTranscript>();
    for (const file of all.sort((a, b) => b.changedAt - a.changedAt))
      if (!files.has(file.session)) files.set(file.session, file);
    return files;
  });

  /** An ended session counts if its transcript changed after this. */
  readonly since = computed(() => {
    this.graph.repeatEachRound();
    return this.scope.recentDays === null ? 0 : this.graph.now() - this.scope.recentDays * DAY;
  });

  /** The transcripts that count: those of live sessions, and then the recent ones from the newest. */
  readonly recent = computed((): TranscriptNode[] => {
    const ended = [...this.files.value.values()].filter(({ changedAt }) => changedAt >= this.since.value);
    const ids = [...this.liveFolders.value.map(([id]) => id), ...ended.map(({ session }) => session)];
    return [...new Set(ids)].map(this.node);
  });

  /** Another window may have forgotten the session a moment ago, so this asks the disk. */
  isForgotten(session: string): boolean {
    return existsSync(this.store.forgotten.pathOf(session));
  }

  isInScope(cwd: string): boolean {
    return this.folders.value?.some((folder) => isWithin(cwd, folder)) ?? true;
  }

  /** Reads the registry at this moment. A file that cannot be read may be the session's, so that is an error. */
  registrationOf(session: string, configDir: string): Registration | null {
    const problems: string[] = [];
    const registration = this.registry(configDir)
      .read((problem) => problems.push(problem))
      .get(session);
    return registration ?? (problems[0] === undefined ? null : fail(problems[0]));
  }

  keepInMemory(node: TranscriptNode): void {
    const isNew = !this.inMemory.delete(node);
    this.inMemory.add(node);
    if (!isNew) return;
    let room = BYTES_KEPT;
    for (const one of [...this.inMemory].reverse().filter(({ isLive }) => !isLive.peek())) {
      room -= one.bytesInMemory;
      if (room < 0 && one !== node) this.letGo(one);
    }
  }

  letGo(node: TranscriptNode): void {
    node.letGo();
    this.inMemory.delete(node);
  }
}
