// Tells when a session's work follows the steps of a file that it was given. The prompt's wording plays no part.

import { isTest, spelled } from "../base/fileKinds";
import { baseName, isMarkdown, isSamePath } from "../base/paths";
import { parsePlanOnce } from "../plan/parse";
import { isSettled } from "../plan/plan";
import type { Stamp } from "../session/events";
import { isNamedBy } from "./evidence/files";
import { restated } from "./evidence/likeness";
import { stepTitled } from "./evidence/statements";
import { type IndexedStep, indexSteps, isForeseen } from "./evidence/stepIndex";

/** A Markdown file that may be a plan for the session to carry out. */
export interface GivenFile extends Stamp {
  path: string;
  text: string;
  /** A prompt named the file. */
  named: boolean;
  /** The session wrote the file. */
  written: boolean;
  /** The lines of the steps that work has followed so far. */
  followed: Set<number>;
  /** The files other than Markdown that have changed since it was given. */
  changed: Set<string>;
  /** When the work on it began. */
  since: number | null;
}

/** Something that the agent did, which may serve a step. */
export type Action = { kind: "edit" | "tick"; path: string } | { kind: "task" | "delegation"; title: string };

/** How a file came to the agent: a prompt named it, a command or a skill led to it, or the agent came across it. */
export type Lead = "prompt" | "command" | "none";

const PLAN_PATH = /(?<![a-z])(?:plan|task|todo|spec|stor(?:y|ies)|roadmap|phase|checklist|implementation|sprint)/i;
/** A reviewer's tasks and subagents name the steps too. */
const ONLY_LOOKS =
  /\b(?:review|verif|validat|audit|check|analy[sz]|explor|research|investigat|find\b|read\b|plan(?:ning)?:|draft)/i;

/** The folders above the last three are the user's own, and say nothing of the file. */
export const looksLikePlan = (path: string): boolean => PLAN_PATH.test(path.split(/[\\/]/).slice(-4).join("/"));

const stepsOf = ({ text }: GivenFile): IndexedStep[] => indexSteps(parsePlanOnce(text));

export function stepServedBy(action: Action, file: GivenFile): IndexedStep | undefined {
  if ("title" in action) {
    if (ONLY_LOOKS.test(action.title)) return undefined;
    // The agent numbers its own tasks too, so a task's label proves little.
    return (action.kind === "task" ? restated : stepTitled)(action.title, stepsOf(file));
  }
  const edited = spelled(action.path);
  // Looking for the name costs far less than parsing.
  if (isSamePath(action.path, file.path) || !file.text.toLowerCase().includes(baseName(edited))) return undefined;
  const naming = stepsOf(file).filter(({ files }) => files.some((name) => isNamedBy(edited, name)));
  return naming.find(({ step }) => !isSettled(step)) ?? naming[0];
}

/**
 * Whether an edit shows the plan to be under way, though it serves no step in particular.
 * A change of one file may be any small fix, for which the plan is only background.
 */
function servesWhole({ kind, path }: Extract<Action, { path: string }>, file: GivenFile, lead: Lead): boolean {
  if (isSamePath(path, file.path)) return kind === "tick" && file.changed.size >= (lead === "none" ? 2 : 1);
  if (lead !== "prompt") return false;
  const namesNoFile = stepsOf(file).every(({ files }) => files.length === 0);
  if (isForeseen(spelled(path), parsePlanOnce(file.text))) return namesNoFile || !isMarkdown(path);
  return namesNoFile && file.changed.size >= 2;
}

/** Unless a prompt named the file, an edit of Markdown, a test or a settled step's file may be any other work. */
function showsFollowing(action: Action, { step }: IndexedStep, lead: Lead): boolean {
  if (lead === "prompt") return true;
  if ("path" in action && (isMarkdown(action.path) || (lead === "none" && isTest(action.path)))) return false;
  return !isSettled(step);
}

function stepsNeeded(action: Action, { createsFile }: IndexedStep, file: GivenFile, lead: Lead): number {
  if (lead !== "none") return action.kind === "task" ? 2 : 1;
  if (file.named || file.written) return createsFile && action.kind === "edit" ? 1 : 2;
  // A search comes across old plans and guides, and any fix may touch two of the files that they name.
  const { length } = stepsOf(file);
  return Math.min(length, looksLikePlan(file.path) ? 3 : Math.max(3, length / 2));
}

/** Notes what the action does for the file, and tells whether the work now follows it. `since` is when that work began. */
export function follows(action: Action, file: GivenFile, lead: Lead, since: number): boolean {
  if ("path" in action && !isMarkdown(action.path)) file.changed.add(action.path);
  const step = stepServedBy(action, file);
  const servesStep = step !== undefined && showsFollowing(action, step, lead);
  if (!servesStep && !("path" in action && servesWhole(action, file, lead))) return false;
  if (stepsOf(file).length < 2) return false;
  file.since ??= since;
  return !servesStep || file.followed.add(step.step.line).size >= stepsNeeded(action, step, file, lead);
}
