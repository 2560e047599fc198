// Decides when git is asked about a session: after something has happened, and never in a loop.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { agentWorktreeOf, withoutAgentWorktree } from "../../agents/claude/projects";
import { groupBy } from "../../core/base/groups";
import { isSamePath, isWithin } from "../../core/base/paths";
import { CLOCK_SLACK_MS, isWithinRun } from "../../core/receipt/git/attribution";
import { cwdOf } from "../../core/session/session";
import { ignore } from "../../system/errors";
import { namesIn, stampOf } from "../../system/files";
import type { Repository } from "../../system/git";
import { repositoryOf } from "../../system/git";
import { dirtyFiles } from "../../system/gitFiles";
import { family } from "../graph/graph";
import type { SessionGraph, SessionNode } from "../graph/sessions";
import type { GitQuestion } from "./askGit";
import { askGit } from "./askGit";

const SAVES_KEPT = 200;
/** A file is written shortly before the editor says that it was saved. */
const SAVE_TAKES_MS = 2000;

/** A file that the editor saw change. */
export interface FileHint {
  path: string;
  isSavedByUser: boolean;
}

/** Changes with every commit, switch of branch, stash, fetch and push of the checked-out branch. */
function stampOfRefs({ gitDir, common }: Repository, branch: string | null): string {
  const remotes = join(common, "refs/remotes");
  const files = [
    ...["HEAD", "index", "logs/HEAD", "FETCH_HEAD"].map((name) => join(gitDir, name)),
    ...["packed-refs", "logs/refs/stash"].map((name) => join(common, name)),
    ...namesIn(remotes, ignore).map((remote) => join(remotes, remote, branch ?? "")),
  ];
  return files.map((file) => stampOf(file, ignore)).join();
}

interface Place {
  folder: string;
  repository: Repository;
}

export class GitQueue {
  /** For each session, what had happened when git was last asked about it. */
  private readonly asked = new Map<string, string>();
  /** For each worktree, how often the editor has seen one of its files change. */
  private readonly hints = new Map<string, number>();
  private saves: { path: string; at: number }[] = [];
  private running: Promise<boolean> = Promise.resolve(false);

  constructor(
    private readonly sessions: SessionGraph,
    private readonly trusted: boolean,
  ) {}

  hint(files: readonly FileHint[]): void {
    const saved = files.filter(({ isSavedByUser }) => isSavedByUser).map(({ path }) => ({ path, at: Date.now() }));
    this.saves = [...this.saves, ...saved].slice(-SAVES_KEPT);
    for (const [folder, count] of this.hints)
      if (files.some(({ path }) => isWithin(path, folder))) this.hints.set(folder, count + 1);
  }

  /** Asks about those of some sessions for which anything has happened. Gives whether it asked about any. */
  catchUp(nodes: () => readonly SessionNode[]): Promise<boolean> {
    this.running = this.running.then(() => this.askAbout(nodes())).catch(() => false);
    return this.running;
  }

  private async askAbout(nodes: readonly SessionNode[]): Promise<boolean> {
    const dirtyIn = family(dirtyFiles);
    let hasAsked = false;
    for (const node of nodes) {
      const place = node.knownDigest.value && this.placeOf(node);
      const stamp = place && this.stampOf(node, place);
      if (!place || !stamp || stamp === this.asked.get(node.id)) continue;
      this.asked.set(node.id, stamp);
      hasAsked = true;
      const question: GitQuestion = {
        ...place,
        session: node.id,
        log: node.transcriptLog(),
        earlier: node.gitRecord.value,
        isLive: node.registration.value !== null,
        dirty: () => dirtyIn(place.folder),
        claimOn: this.claimsBeside(node),
      };
      // Where git cannot be asked, the transcript serves alone, and the receipt says what it cannot see.
      const record = await askGit(question).catch(() => undefined);
      if (record) node.keepGitRecord(record);
    }
    return hasAsked;
  }

  /** Git runs only in a trusted workspace's own repositories and their worktrees. */
  repositoryFor(cwd: string): Repository | null {
    if (!this.trusted || !this.sessions.transcripts.isInScope(cwd)) return null;
    return repositoryOf(existsSync(cwd) ? cwd : withoutAgentWorktree(cwd));
  }

  private placeOf({ session }: SessionNode): Place | null {
    const cwd = cwdOf(session.value);
    const repository = this.repositoryFor(cwd);
    return repository && { folder: existsSync(cwd) ? repository.root : agentWorktreeOf(cwd), repository };
  }

  /** Null for a session that has done nothing that git could tell of. */
  private stampOf(node: SessionNode, { folder, repository }: Place): string | null {
    const { work, runs, openCommands } = node.transcriptLog();
    const { header, registration } = node.session.value;
    if (work.length === 0 || (registration === null && runs.length + openCommands.length === 0)) return null;
    const refs = stampOfRefs(repository, header.branch);
    if (registration === null) return [runs.length, refs].join();
    this.hints.set(folder, this.hints.get(folder) ?? 0);
    // An edit is followed by a command or by the turn's end, so it needs no look of its own.
    return [
      runs.length,
      header.promptedAt,
      header.turnEndedAt,
      registration.activity === "idle",
      this.hints.get(folder),
      refs,
    ].join();
  }

  private claimsBeside(node: SessionNode): GitQuestion["claimOn"] {
    const others = this.sessions.live.value.filter((other) => other !== node && other.knownDigest.value);
    const logs = others.map((other) => ({
      cwd: repositoryOf(cwdOf(other.session.value))?.root ?? "",
      ...other.transcriptLog(),
    }));
    const edits = logs
      .flatMap(({ work }) => work.filter((one) => one.kind === "edit"))
      .filter(({ by }) => by === undefined);
    const editsOf = groupBy(edits, ({ path }) => path);
    return (path, at) => {
      const isSaved = this.saves.some(
        (save) => isSamePath(save.path, path) && at <= save.at + CLOCK_SLACK_MS && save.at - at < SAVE_TAKES_MS,
      );
      const isEdited = editsOf
        .get(path)
        ?.some((edit) => isWithinRun(at, { startedAt: edit.startedAt ?? edit.at, at: edit.at }));
      if (isSaved || isEdited) return "theirs";
      const isShared = logs.some(
        ({ cwd, runs }) => isWithin(path, cwd) && runs.some((run) => run.writes === "files" && isWithinRun(at, run)),
      );
      return isShared ? "shared" : null;
    };
  }
}
