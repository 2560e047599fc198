// The sessions and plans that are watched closely: the live ones, and what the window shows. History adds none.

import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { projectsFolder, subagentFolder, subagentFolders } from "../../agents/claude/projects";
import { registryFolder } from "../../agents/claude/registry";
import type { PlanHistory } from "../../core/progress/history";
import { ignore } from "../../system/errors";
import type { PlanGraph, PlanNode } from "../graph/plans";
import type { SessionNode } from "../graph/sessions";

/** How many of the latest plans are watched as closely as a live session's. */
const LATEST_PLANS = 5;

/** What a window shows. It is read first, and watched as closely as a live session. */
export interface Shown {
  plan: string | null;
  session: string | null;
}

export class InHand {
  private shownSession: string | null = null;

  constructor(private readonly all: PlanGraph) {}

  show({ plan, session }: Shown): void {
    this.all.included.value = plan;
    this.shownSession = session;
  }

  sessions(): SessionNode[] {
    const { listed, live } = this.all.sessions;
    const shown = listed.value.get(this.shownSession ?? "");
    return [...new Set([...live.value, ...(shown ? [shown] : [])])];
  }

  /** The plans of the sessions in hand, and the one on show. */
  plans(): PlanNode[] {
    const { included, histories, node } = this.all;
    const sessions = new Set(this.sessions().map(({ id }) => id));
    const isInHand = ([id, { spans }]: [string, PlanHistory]): boolean =>
      id === included.value || spans.some(({ session }) => sessions.has(session));
    return [...histories.value].filter(isInHand).map(([id]) => node(id));
  }

  /** The graph's inputs that are likely to change. */
  inputs(): string[] {
    const { scope, projects } = this.all.sessions.transcripts;
    return [
      ...scope.configDirs.flatMap((configDir) => [registryFolder(configDir), configDir, projectsFolder(configDir)]),
      ...projects.value.map(({ path }) => path),
      ...this.all.records.folders,
      ...this.transcripts(),
      ...this.planFiles(),
    ];
  }

  /** Where a file event means that there is something new to read. */
  pathsToWatch(): Set<string> {
    const transcripts = this.transcripts();
    const subagents = transcripts.flatMap((path) => [subagentFolder(path), ...subagentFolders(path, ignore)]);
    // A watcher that was started on a missing folder can miss its files, so the parent tells when it is there.
    const { choices, sessions, reviewed, comments, forgotten } = this.all.records.store;
    const records = [choices, sessions, reviewed, comments, forgotten].flatMap(
      ({ folder }) => [folder, dirname(folder)].find(existsSync) ?? [],
    );
    const registries = this.all.sessions.transcripts.scope.configDirs.map(registryFolder);
    return new Set([...registries, ...transcripts, ...subagents, ...this.planFiles(), ...records]);
  }

  private transcripts(): string[] {
    return this.sessions().flatMap(({ parts }) => parts.value.flatMap(({ file }) => file.value?.path ?? []));
  }

  private planFiles(): string[] {
    const plans = [...this.plans(), ...this.all.nodes.value.slice(-LATEST_PLANS)];
    return plans.flatMap(({ history }) => history.value?.path ?? []);
  }
}
