// Tells when a session's work follows the steps of a file that it was given.

import { isTest, spelled } from "../base/fileKinds";
import { baseName, isMarkdown, pathKey } from "../base/paths";
import type { PromptRequest } from "../language/request";
import { nameOf } from "../language/request";
import { parsePlanOnce } from "../plan/parse";
import { isNamedBy } from "../progress/evidence/files";
import { restated, termsOf } from "../progress/evidence/likeness";
import { stepTitled } from "../progress/evidence/statements";
import { type IndexedStep, indexSteps, isForeseen } from "../progress/evidence/stepIndex";
import type { Stamp } from "../session/events";

/** A Markdown file that may be a plan for the session to carry out. */
export interface GivenFile extends Stamp {
  path: string;
  text: string;
  /** A prompt named the file. */
  named: boolean;
  /** The file was first read or written for a review, so only an order to carry it out counts. */
  forReview: boolean;
  /** The lines of the steps that work has followed so far, and when the turn of the first began. */
  followed: { steps: number[]; since: number } | null;
  carriedOut: boolean;
}

/** Spec Kit and its like keep the design beside the list of tasks, and both name the same files. */
export const isTaskList = ({ path }: GivenFile): boolean => nameOf(path) === "tasks.md";

/** Where a session's work stands when an action is weighed. */
export interface Following {
  /** Null in a turn that carries out a plan from plan mode. */
  request: PromptRequest | null;
  promptedAt: number;
  hasChangedCode: boolean;
}

/** Something that the agent did, which may serve a step. */
export type Action = { kind: "edit" | "tick"; path: string } | { kind: "task" | "delegation"; title: string };

const ONLY_LOOKS =
  /\b(?:review|verif|validat|audit|check|analy[sz]|explor|research|investigat|find\b|read\b|plan(?:ning)?:|draft)/i;
const IMPLEMENTS = /^(?:implement(?:ing)?|execut(?:e|ing))\b/i;

/** The steps that an action serves, or `plan` if it serves the plan and no step in particular. */
type Served = readonly IndexedStep[] | "plan";

/** The user asked for a plan to be carried out, or for something with this file. */
const isOrdered = (file: GivenFile, { intent, names }: PromptRequest): boolean =>
  intent === "carry out" || names.includes(nameOf(file.path));

/** The user asked for this very file to be carried out, so any work is the plan's. */
const isThePlan = (file: GivenFile, { intent, runsPlan }: PromptRequest): boolean =>
  intent === "carry out" && (file.named || (runsPlan && isTaskList(file)));

function servedByEdit(path: string, file: GivenFile, request: PromptRequest): Served {
  const ordered = isOrdered(file, request);
  const isKnown = (ordered && file.named) || isThePlan(file, request);
  // Whoever writes or reviews a plan edits other Markdown too.
  if (pathKey(path) === pathKey(file.path) || (isMarkdown(path) && !isKnown)) return [];
  const edited = spelled(path);
  if (!isKnown && !file.text.toLowerCase().includes(baseName(edited))) return [];
  const plan = parsePlanOnce(file.text);
  const steps = indexSteps(plan);
  const naming = steps.find(({ files }) => files.some((name) => isNamedBy(edited, name)));
  if (naming) return ordered || !isTest(edited) ? [naming] : [];
  if (!ordered || isMarkdown(path)) return [];
  const namesNoFile = steps.every(({ files }) => files.length === 0);
  return isForeseen(edited, plan) || (namesNoFile && isThePlan(file, request)) ? "plan" : [];
}

function servedByTitle(
  { kind, title }: Extract<Action, { title: string }>,
  file: GivenFile,
  request: PromptRequest,
): Served {
  const isImplementing = kind === "delegation" && IMPLEMENTS.test(title);
  if (!isImplementing && ONLY_LOOKS.test(title)) return [];
  if (kind === "delegation" && isThePlan(file, request) && request.names.includes(nameOf(file.path))) return "plan";
  const plan = parsePlanOnce(file.text);
  const steps = indexSteps(plan);
  // The agent numbers its own tasks too, so a label alone proves little.
  if (!isImplementing) return [restated(title, steps) ?? []].flat();
  const planTerms = termsOf(plan.title);
  return stepTitled(title, steps) || [...termsOf(title)].some((term) => planTerms.has(term)) ? "plan" : [];
}

function servedBy(action: Action, file: GivenFile, request: PromptRequest, { hasChangedCode }: Following): Served {
  if (!("path" in action)) return servedByTitle(action, file, request);
  const ticksPlan = action.kind === "tick" && pathKey(action.path) === pathKey(file.path);
  // Steps that name no file leave a ticked box as the one sign that the changes were for them.
  if (ticksPlan && request.intent === "carry out" && hasChangedCode) return "plan";
  return servedByEdit(action.path, file, request);
}

/** When the user asked for it, one edit of a step's file is enough. Otherwise work has to follow two steps. */
export function isCarriedOutBy(action: Action, file: GivenFile, following: Following): boolean {
  const { request, promptedAt } = following;
  if (request === null || request.intent === "review") return false;
  const ordered = isOrdered(file, request);
  if (file.forReview && !ordered) return false;
  const served = servedBy(action, file, request, following);
  if (served.length === 0 || parsePlanOnce(file.text).steps.length < 2) return false;
  const lines = served === "plan" ? [] : served.map(({ step }) => step.line);
  const { steps = [], since = promptedAt } = file.followed ?? {};
  file.followed = { steps: [...new Set([...steps, ...lines])], since };
  return served === "plan" || file.followed.steps.length >= (ordered && action.kind !== "task" ? 1 : 2);
}
