// Gathers what a trail is made of: the log's texts, git's blobs and the plans' steps.

import { dirname } from "node:path";
import { agentWorktreeOf, withoutAgentWorktree } from "../../agents/claude/projects";
import { eventsAt } from "../../agents/claude/tail";
import { baseName, isWithin } from "../../core/base/paths";
import type { Trail } from "../../core/history/trail";
import { trailOf, writtenDigestsOf } from "../../core/history/trailOf";
import type { DerivedPlan } from "../../core/progress/plans";
import { workKey } from "../../core/receipt/span";
import { editSourceOf, promptAt, wordsAt } from "../../core/session/origins";
import { DETACHED } from "../../core/session/pullActions";
import { cwdOf } from "../../core/session/session";
import { ownTitles, titleOf } from "../../core/session/title";
import type { Origin, SessionWork, WorkOf } from "../../core/session/work";
import { type Repository, repositoryOf, worktreesOf } from "../../system/git";
import { BlobTexts } from "../git/blobTexts";
import type { SessionNode } from "../graph/sessions";

/** A live session's trail is made after each turn, and reads only the edits that are new. */
const digestsByOrigin = new WeakMap<Origin, Map<string, string[]>>();

function linesOf(edit: WorkOf<"edit">): string[] {
  const { origin, source, blobs, path, created } = edit;
  if (blobs) {
    // Without the text from before, the lines that were there already would pass for the session's.
    const isWhole = source && source.after !== null && (source.before !== null || created);
    return isWhole && !source.after?.startsWith("\0") ? writtenDigestsOf({ ...source, created }) : [];
  }
  if (origin === undefined) return [];
  const byPath = digestsByOrigin.get(origin) ?? new Map<string, string[]>();
  if (!byPath.has(path)) {
    const text = editSourceOf(edit, eventsAt);
    digestsByOrigin.set(origin, byPath.set(path, text ? writtenDigestsOf(text) : []));
  }
  return byPath.get(path) ?? [];
}

/** The main checkout of a folder's repository, or the repository itself if that is bare. */
export function mainCheckoutOf(cwd: string): string | null {
  const repository = repositoryOf(cwd) ?? repositoryOf(withoutAgentWorktree(cwd));
  if (repository === null) return null;
  if (repository.gitDir === repository.common) return repository.root;
  return baseName(repository.common) === ".git" ? dirname(repository.common) : repository.common;
}

export interface Surroundings {
  configDirs: readonly string[];
  /** The main checkout, which may be known though the session's worktree is gone. */
  checkout: string | null;
  /** The worktrees that git may have forgotten. */
  formerWorktrees: readonly string[];
  /** Null where git may not run. */
  repository: Repository | null;
  plans: readonly DerivedPlan[];
}

function stepFinder(plans: readonly DerivedPlan[]): (work: SessionWork) => string | undefined {
  return (work) =>
    plans.flatMap(({ plan, served }) => {
      const line = served[workKey(work)];
      return line === undefined ? [] : (plan.steps.find((step) => step.line === line)?.title ?? []);
    })[0];
}

/** The session must have been read whole. */
export function readTrail(node: SessionNode, surroundings: Surroundings): Trail {
  const { configDirs, checkout, formerWorktrees, repository, plans } = surroundings;
  const [session, digest] = [node.session.value, node.digest.value];
  const cwd = cwdOf(session);
  const work = node.log().work.filter((one) => one.kind !== "edit" || !configDirs.some((at) => isWithin(one.path, at)));
  const { prompts, lastWords } = node.dialogue();
  const branches = [
    session.header.branch,
    ...digest.branchWork.map(({ name }) => name),
    ...work.map((one) => (one.kind === "commit" ? one.branch : null)),
  ];
  const planTitles = plans.map(({ plan }) => plan.title);
  const title = planTitles.at(-1);
  const isShared = (plans.at(-1)?.plan.sessions.length ?? 0) > 1;
  const ownRoot = repositoryOf(cwd)?.root ?? formerWorktrees.find((root) => isWithin(cwd, root));
  return trailOf({
    session: node.id,
    title: titleOf(session, ownTitles(session, digest.forkTitle), title === undefined ? null : { title, isShared }),
    cwd,
    repository: checkout,
    branches: [...new Set(branches.flatMap((name) => (name === null || name === DETACHED ? [] : name)))],
    to: digest.activeAt,
    plans: [...new Set(planTitles)],
    planTexts: plans.map(({ plan }) => plan.text),
    work: new BlobTexts().withSources(work, repository),
    roots: [ownRoot ?? agentWorktreeOf(cwd), ...(checkout ? worktreesOf(checkout) : []), ...formerWorktrees],
    prompts: prompts.map(({ at, origin }) => ({ at, text: promptAt(origin, eventsAt) })),
    lastWords: lastWords.map(({ at, origin }) => ({ at, text: wordsAt(origin, eventsAt) })),
    pulls: node.pullActions.value.flatMap(({ kind, at, pull }) => (kind === "viewed" ? [] : { at, url: pull.url })),
    linesOf,
    stepOf: stepFinder(plans),
  });
}
