// Gathers what a trail is made of: the log's texts, git's blobs and the plans' steps.

import { dirname, isAbsolute } from "node:path";
import { agentWorktreeOf, withoutAgentWorktree } from "../../agents/claude/projects";
import { eventsAt } from "../../agents/claude/tail";
import { absoluteFrom, baseName, isSamePath, isWithin } from "../../core/base/paths";
import type { Trail } from "../../core/history/trail";
import { trailOf } from "../../core/history/trailOf";
import { type EditLines, linesOfEdit } from "../../core/history/writtenLines";
import { fullName } from "../../core/plan/plan";
import type { DerivedPlan } from "../../core/progress/plans";
import { filesWrittenBy } from "../../core/receipt/runs";
import { workKey } from "../../core/receipt/span";
import { NO_TEXT } from "../../core/session/edit";
import { editSourceOf, promptAt, scriptAt, wordsAt } from "../../core/session/origins";
import { DETACHED } from "../../core/session/pullActions";
import { cwdOf } from "../../core/session/session";
import { ownTitles, titleOf } from "../../core/session/title";
import { justBefore, type Origin, type SessionWork, type WorkOf } from "../../core/session/work";
import { simpleCommandsIn } from "../../core/shell";
import { type Repository, repositoryOf, worktreesOf } from "../../system/git";
import { BlobTexts } from "../git/blobTexts";
import type { SessionNode } from "../graph/sessions";

/** A live session's trail is made after each turn, and reads only the edits that are new. */
const linesByOrigin = new WeakMap<Origin, Map<string, EditLines>>();
const NO_LINES: EditLines = { added: [], removed: [] };

/** The lines of a script stand in for what it wrote where nobody watched, as with a here-document. */
const scriptLinesAt = (origin: Origin | undefined): EditLines =>
  linesOfEdit({ ...NO_TEXT, after: scriptAt(origin, eventsAt) }, false);

function linesOf(edit: WorkOf<"edit">, commands: ReadonlyMap<string, WorkOf<"command">>): EditLines {
  const { origin, source, blobs, path, created, by } = edit;
  const command = commands.get(edit.call ?? "");
  if (created && command?.moves.some(({ to }) => to !== null && isWithin(path, to))) return NO_LINES;
  // A commit may hold the user's uncommitted lines too.
  if (by === "commit") return scriptLinesAt(command?.origin);
  if (blobs) {
    // Without the text from before, the lines that were there already would pass for the session's.
    if (!source || source.after === null || (source.before === null && !created)) return NO_LINES;
    const lines = source.after.startsWith("\0") ? NO_LINES : linesOfEdit({ ...source, created }, true);
    // Git sees a file only now and then, so where the script spells its lines out, any others may be the user's.
    const script = new Set(scriptLinesAt(command?.origin).added.map(({ digest }) => digest));
    const added = lines.added.filter(({ digest }) => script.has(digest));
    return added.length > 0 ? { ...lines, added } : lines;
  }
  if (origin === undefined) return NO_LINES;
  const byPath = linesByOrigin.get(origin) ?? new Map<string, EditLines>();
  if (!byPath.has(path)) {
    const text = editSourceOf(edit, eventsAt) ?? NO_TEXT;
    const lines = by && text.hunks.length === 0 ? scriptLinesAt(origin) : linesOfEdit(text, by !== undefined);
    linesByOrigin.set(origin, byPath.set(path, lines));
  }
  return byPath.get(path) ?? NO_LINES;
}

/** Adds an edit for each file that a script names as its target, where neither git nor Claude Code saw the change. */
function withScriptedEdits(work: readonly SessionWork[], cwd: string): SessionWork[] {
  const seen = new Set(work.map((one) => one.kind === "edit" && one.call));
  let hasLeft = false;
  return work.flatMap((one): SessionWork[] => {
    if (one.kind !== "command") return [one];
    const { session, call, origin, text, shell } = one;
    // After a `cd`, a relative target may be anywhere.
    hasLeft ||=
      text.includes("cd ") &&
      simpleCommandsIn(text, shell).some(({ words: [verb, to] }) => verb === "cd" && !isSamePath(to, cwd));
    const targets =
      seen.has(call) || one.failed ? [] : filesWrittenBy(one).filter((path) => !hasLeft || isAbsolute(path));
    const unknown = { lead: "", marks: false, created: false, added: 0, removed: 0 };
    const edit = { kind: "edit", by: "command", at: justBefore(one.at), session, call, origin, ...unknown } as const;
    return [...targets.map((path) => ({ ...edit, path: absoluteFrom(cwd, path) })), one];
  });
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
      const step = plan.steps.find((one) => one.line === line);
      return step ? fullName(step, plan.steps) : [];
    })[0];
}

/** The session must have been read whole. */
export function readTrail(node: SessionNode, surroundings: Surroundings): Trail {
  const { configDirs, checkout, formerWorktrees, repository, plans } = surroundings;
  const [session, digest] = [node.session.value, node.digest.value];
  const cwd = cwdOf(session);
  const work = withScriptedEdits(node.log().work, cwd).filter(
    (one) => one.kind !== "edit" || !configDirs.some((at) => isWithin(one.path, at)),
  );
  const { prompts, lastWords, pulls } = node.dialogue();
  const branches = [
    session.header.branch,
    ...digest.branchWork.map(({ name }) => name),
    ...work.map((one) => (one.kind === "commit" ? one.branch : null)),
  ];
  const planTitles = plans.map(({ plan }) => plan.title);
  const title = planTitles.at(-1);
  const isShared = (plans.at(-1)?.plan.sessions.length ?? 0) > 1;
  const ownRoot = repositoryOf(cwd)?.root ?? formerWorktrees.find((root) => isWithin(cwd, root));
  const commands = new Map(work.flatMap((one) => (one.kind === "command" ? [[one.call, one] as const] : [])));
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
    continues: digest.planEvents.some(({ kind }) => kind === "continued") ? planTitles[0] : undefined,
    lastWords: lastWords.map(({ at, origin }) => ({ at, text: wordsAt(origin, eventsAt) })),
    pulls,
    linesOf: (edit) => linesOf(edit, commands),
    stepOf: stepFinder(plans),
  });
}
