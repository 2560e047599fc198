// Tells when a session's work follows the steps of a file that it was given.

import { memoizeRecent } from "../memoize";
import { baseName, isMarkdown, pathKey } from "../paths";
import { parsePlan } from "../plan/parse";
import { isNamedBy, isTest, spelled } from "../progress/evidence/files";
import { restated, termsOf } from "../progress/evidence/likeness";
import { stepTitled } from "../progress/evidence/statements";
import { type IndexedStep, indexSteps, isForeseen } from "../progress/evidence/stepIndex";
import type { Call } from "./events";
import { isTaskList } from "./givenFiles";
import { nameOf } from "./request";
import type { GivenFile, Request, Session } from "./session";

/** Something that the agent did, which may serve a step. */
export type Action = { kind: "edit" | "tick"; path: string } | { kind: "task" | "delegation"; title: string };

const PARSES_IN_MEMORY = 8;
const parse = memoizeRecent(parsePlan, PARSES_IN_MEMORY);

const ONLY_LOOKS =
  /\b(?:review|verif|validat|audit|check|analy[sz]|explor|research|investigat|find\b|read\b|plan(?:ning)?:|draft)/i;
const IMPLEMENTS = /^(?:implement(?:ing)?|execut(?:e|ing))\b/i;

/** The steps that an action serves, or `plan` if it serves the plan and no step in particular. */
type Served = readonly IndexedStep[] | "plan";

const ticksIn = (text: string): number => text.match(/\[x\]/gi)?.length ?? 0;

export const ticksBox = (call: Call): boolean =>
  call.kind === "edit" &&
  isMarkdown(call.path) &&
  call.replacements.some(({ from, to }) => ticksIn(to) > ticksIn(from));

/** The user asked for a plan to be carried out, or for something with this file. */
const isOrdered = (file: GivenFile, { intent, names }: Request): boolean =>
  intent === "carry out" || names.includes(nameOf(file.path));

/** The user asked for this very file to be carried out, so any work is the plan's. */
const isThePlan = (file: GivenFile, { intent, runsPlan }: Request): boolean =>
  intent === "carry out" && (file.named || (runsPlan && isTaskList(file)));

function servedByEdit(path: string, file: GivenFile, request: Request): Served {
  const ordered = isOrdered(file, request);
  const isKnown = (ordered && file.named) || isThePlan(file, request);
  // Whoever writes or reviews a plan edits other Markdown too.
  if (pathKey(path) === pathKey(file.path) || (isMarkdown(path) && !isKnown)) return [];
  const edited = spelled(path);
  if (!isKnown && !file.text.toLowerCase().includes(baseName(edited))) return [];
  const plan = parse(file.text);
  const steps = indexSteps(plan);
  const naming = steps.find(({ files }) => files.some((name) => isNamedBy(edited, name)));
  if (naming) return ordered || !isTest(edited) ? [naming] : [];
  if (!ordered || isMarkdown(path)) return [];
  const namesNoFile = steps.every(({ files }) => files.length === 0);
  return isForeseen(edited, plan) || (namesNoFile && isThePlan(file, request)) ? "plan" : [];
}

function servedByTitle({ kind, title }: Extract<Action, { title: string }>, file: GivenFile, request: Request): Served {
  const isImplementing = kind === "delegation" && IMPLEMENTS.test(title);
  if (!isImplementing && ONLY_LOOKS.test(title)) return [];
  if (kind === "delegation" && isThePlan(file, request) && request.names.includes(nameOf(file.path))) return "plan";
  const plan = parse(file.text);
  const steps = indexSteps(plan);
  // The agent numbers its own tasks too, so a label alone proves little.
  if (!isImplementing) return [restated(title, steps) ?? []].flat();
  const planTerms = termsOf(plan.title);
  return stepTitled(title, steps) || [...termsOf(title)].some((term) => planTerms.has(term)) ? "plan" : [];
}

function servedBy(action: Action, file: GivenFile, request: Request, { changedFiles }: Session): Served {
  if (!("path" in action)) return servedByTitle(action, file, request);
  const ticksPlan = action.kind === "tick" && pathKey(action.path) === pathKey(file.path);
  // Steps that name no file leave a ticked box as the one sign that the changes were for them.
  if (ticksPlan && request.intent === "carry out" && !changedFiles.every(isMarkdown)) return "plan";
  return servedByEdit(action.path, file, request);
}

/** When the user asked for it, one edit of a step's file is enough. Otherwise work has to follow two steps. */
function isCarriedOutBy(action: Action, file: GivenFile, session: Session): boolean {
  const { request, promptedAt } = session;
  if (request === null || request.intent === "review") return false;
  const ordered = isOrdered(file, request);
  if (file.forReview && !ordered) return false;
  const served = servedBy(action, file, request, session);
  if (served.length === 0 || parse(file.text).steps.length < 2) return false;
  const lines = served === "plan" ? [] : served.map(({ step }) => step.line);
  const { steps = [], since = promptedAt ?? 0 } = file.followed ?? {};
  file.followed = { steps: [...new Set([...steps, ...lines])], since };
  return served === "plan" || file.followed.steps.length >= (ordered && action.kind !== "task" ? 1 : 2);
}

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
