// Tells when a session's work follows the steps of a file that it was given.

import { memoizeRecent } from "../memoize";
import { baseName, isMarkdown, pathKey } from "../paths";
import { parsePlan } from "../plan/parse";
import { isNamedBy, isTest, spelled } from "../progress/evidence/files";
import { restated, termsOf } from "../progress/evidence/likeness";
import { stepTitled } from "../progress/evidence/statements";
import { type IndexedStep, indexSteps, isForeseen } from "../progress/evidence/stepIndex";
import { nameOf } from "./givenFiles";
import type { GivenFile, Session } from "./session";

/** Something that the agent did, which may serve a step. */
export type Action = { kind: "edit"; path: string } | { kind: "task" | "delegation"; title: string };

const PARSES_IN_MEMORY = 8;
const parse = memoizeRecent(parsePlan, PARSES_IN_MEMORY);

const ONLY_LOOKS =
  /\b(?:review|verif|validat|audit|check|analy[sz]|explor|research|investigat|find\b|read\b|plan(?:ning)?:|draft)/i;
const IMPLEMENTS = /^(?:implement|execut)/i;

/** The steps that an action serves, or `plan` if it serves the plan and no step in particular. */
type Served = readonly IndexedStep[] | "plan";

function servedByEdit(path: string, file: GivenFile, isOrdered: boolean): Served {
  const isNamedOrder = isOrdered && file.named;
  // Whoever writes or reviews a plan edits other Markdown too.
  if (pathKey(path) === pathKey(file.path) || (isMarkdown(path) && !isNamedOrder)) return [];
  const edited = spelled(path);
  if (!isNamedOrder && !file.text.toLowerCase().includes(baseName(edited))) return [];
  const plan = parse(file.text);
  const steps = indexSteps(plan);
  const naming = steps.find(({ files }) => files.some((name) => isNamedBy(edited, name)));
  if (naming) return isOrdered || !isTest(edited) ? [naming] : [];
  if (!isOrdered || isMarkdown(path)) return [];
  return isForeseen(edited, plan) || (file.named && steps.every(({ files }) => files.length === 0)) ? "plan" : [];
}

function servedByTitle(action: Extract<Action, { title: string }>, file: GivenFile): Served {
  const { kind, title } = action;
  const isImplementing = kind === "delegation" && IMPLEMENTS.test(title);
  if (!isImplementing && ONLY_LOOKS.test(title)) return [];
  const plan = parse(file.text);
  const steps = indexSteps(plan);
  // The agent numbers its own tasks too, so a label alone proves little.
  if (!isImplementing) return [restated(title, steps) ?? []].flat();
  const planTerms = termsOf(plan.title);
  return stepTitled(title, steps) || [...termsOf(title)].some((term) => planTerms.has(term)) ? "plan" : [];
}

/** When the user asked for it, one edit of a step's file is enough. Otherwise work has to follow two steps. */
function isCarriedOutBy(action: Action, file: GivenFile, { request, promptedAt }: Session): boolean {
  if (request === null || request.intent === "review") return false;
  const isOrdered = request.intent === "carry out" || request.names.includes(nameOf(file.path));
  if (file.forReview && !isOrdered) return false;
  const served = action.kind === "edit" ? servedByEdit(action.path, file, isOrdered) : servedByTitle(action, file);
  if (served.length === 0 || parse(file.text).steps.length < 2) return false;
  const lines = served === "plan" ? [] : served.map(({ step }) => step.line);
  const { steps = [], since = promptedAt ?? 0 } = file.followed ?? {};
  file.followed = { steps: [...new Set([...steps, ...lines])], since };
  return served === "plan" || file.followed.steps.length >= (isOrdered && action.kind !== "task" ? 1 : 2);
}

/** Spec Kit and its like keep the design beside the list of tasks, and both name the same files. */
const isTaskList = ({ path }: GivenFile): boolean => nameOf(path) === "tasks.md";

export function noteAction(session: Session, action: Action): void {
  const { givenFiles, planning } = session;
  if (planning || givenFiles.length === 0) return;
  const current = givenFiles.find(({ carriedOut }) => carriedOut);
  // What the agent reads while it carries out one plan is background, unless a later prompt led to it.
  const isRival = (file: GivenFile): boolean =>
    current === undefined || (file !== current && (session.promptedAt ?? 0) > (current.followed?.since ?? 0));
  const file = givenFiles
    .filter(isRival)
    .sort((a, b) => Number(isTaskList(a)) - Number(isTaskList(b)))
    .findLast((one) => isCarriedOutBy(action, one, session));
  if (file === undefined) return;
  file.carriedOut = true;
  session.givenFiles = [file];
  session.namedFiles = [nameOf(file.path)];
  const { key, path, text } = file;
  session.planEvents.push({ kind: "carriedOut", key, at: Math.max(file.at, file.followed?.since ?? 0), path, text });
}
