// The Markdown files that a session was given. One of them may turn out to be a plan that it carries out.

import { isMarkdown, pathKey, resolveFrom } from "../paths";
import { isSameText } from "../secrets";
import type { Call, FileText } from "./events";
import type { Stamp } from "./planEvent";
import { nameOf } from "./request";
import type { GivenFile, Session } from "./session";

const FILES_KEPT = 4;
const LONGEST_TEXT = 512 * 1024;

const PLAN_PATH = /(?<![a-z])(?:plan|task|todo|spec|stor(?:y|ies)|roadmap|phase|checklist|implementation|sprint)/i;
/** Instructions to the agent and a project's own pages, which many sessions read. */
const NO_PLAN =
  /\/(?:readme|claude|agents|skill|changelog|contributing|memory)\.md$|template[\w-]{0,40}\/[^/]*$|\/\.(?:claude|agents)\/(?!plans\/|worktrees\/|tasks\/|specs\/)|\/node_modules\//;
/** Every shape of plan has one of these, and looking costs far less than parsing. */
const MAY_HAVE_STEPS = /^[ \t]{0,8}(?:#{2,4} |\d{1,3}[.)] |[-*+] |\*\*|<task)/m;

/** A plan from plan mode takes the place of the files that it was made from, for the rest of its turn too. */
export function dropGivenFiles(session: Session): void {
  session.givenFiles = [];
  session.request = null;
}

export const givenFileAt = ({ givenFiles }: Session, path: string): GivenFile | undefined =>
  givenFiles.find((file) => pathKey(file.path) === pathKey(path));

/** The file that a call shows the agent: by its tool for that, or by a plain `cat`. */
export function fileReadBy(call: Call, { shellCwd }: Session): string | null {
  if (call.kind === "other") return call.targetIs === "file" ? call.target : null;
  const path = call.kind === "run" ? /^cat (["']?)([\w./-]+\.md)\1$/.exec(call.command)?.[2] : undefined;
  if (path === undefined) return null;
  return path.startsWith("/") ? path : shellCwd && resolveFrom(shellCwd, path);
}

/** The folders above the last three are the user's own, and say nothing of the file. */
const looksLikePlan = (path: string): boolean => PLAN_PATH.test(path.split(/[\\/]/).slice(-4).join("/"));

/** Decided by the path alone, so that the text of any other file is never decoded. */
export function isGiven(session: Session, path: string, how: "read" | "written"): boolean {
  const { request, namedFiles, planFile } = session;
  if (request === null || !isMarkdown(path) || path === planFile.path) return false;
  if (namedFiles.includes(nameOf(path)) || givenFileAt(session, path)) return true;
  if (NO_PLAN.test(pathKey(path).toLowerCase())) return false;
  return how === "written" ? looksLikePlan(path) : request.runsPlan || (request.seeksPlan && looksLikePlan(path));
}

/** Spec Kit and its like keep the design beside the list of tasks, and both name the same files. */
export const isTaskList = ({ path }: GivenFile): boolean => nameOf(path) === "tasks.md";

/** Goes by the surest sign that it is the plan. */
const likelihoodOf = (file: GivenFile): number =>
  [looksLikePlan(file.path), file.text.includes("- [ ] "), isTaskList(file), file.named, file.carriedOut].lastIndexOf(
    true,
  );

/** A long file is read in parts. */
function withPart(text: string, { text: part, line, isWhole }: FileText): string {
  if (isWhole) return part;
  if (part === "") return text;
  const [lines, added] = [text.split("\n"), part.split("\n")];
  const before = Array.from({ length: Math.min(line - 1, LONGEST_TEXT) }, (_, index) => lines[index] ?? "");
  return [...before, ...added, ...lines.slice(before.length + added.length)].join("\n");
}

export function noteFile(session: Session, path: string, read: FileText, how: "read" | "written", stamp: Stamp): void {
  if (!isGiven(session, path, how) || read.text.length > LONGEST_TEXT) return;
  const known = givenFileAt(session, path);
  const text = withPart(known?.text ?? "", read);
  const others = session.givenFiles.filter((file) => file !== known);
  if (!MAY_HAVE_STEPS.test(text)) return;
  // The file may hold the next plan by now, which the work has to follow anew.
  const isNew = known === undefined || (read.isWhole && !isSameText(text.trimEnd(), known.text.trimEnd()));
  const named = session.namedFiles.includes(nameOf(path));
  const forReview = known?.forReview ?? session.request?.intent === "review";
  const file = isNew
    ? { ...stamp, path, text, named, forReview, followed: null, carriedOut: false }
    : { ...known, text, named };
  // Of too many, the oldest of the least likely goes.
  session.givenFiles = [...others, file].sort((a, b) => likelihoodOf(a) - likelihoodOf(b)).slice(-FILES_KEPT);
  session.logsWork = true;
}
