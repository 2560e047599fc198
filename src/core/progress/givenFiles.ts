// The Markdown files that a session was given. One of them may turn out to be a plan that it carries out.

import { memoizeByObject } from "../base/memoize";
import { isMarkdown, pathKey } from "../base/paths";
import type { PromptRequest } from "../language/request";
import { nameOf, withSkill } from "../language/request";
import type { EditCall, FileText, Stamp } from "../session/events";
import type { EventsAt } from "../session/origins";
import { editCallAt, fileTextAt } from "../session/origins";
import { textAfter } from "../session/planMode";
import type { Origin, Work } from "../session/work";
import type { Given, PlanEvent, WorkLog } from "../session/workLog";
import type { Action, Following, GivenFile } from "./carryOut";
import { isCarriedOutBy, isTaskList } from "./carryOut";

const FILES_KEPT = 4;
const NAMES_KEPT = 16;
const LONGEST_TEXT = 512 * 1024;

const PLAN_PATH = /(?<![a-z])(?:plan|task|todo|spec|stor(?:y|ies)|roadmap|phase|checklist|implementation|sprint)/i;
/** Instructions to the agent and a project's own pages, which many sessions read. */
const NO_PLAN =
  /\/(?:readme|claude|agents|skill|changelog|contributing|memory)\.md$|template[\w-]{0,40}\/[^/]*$|\/\.(?:claude|agents)\/(?!plans\/|worktrees\/|tasks\/|specs\/)|\/node_modules\//;
/** Every shape of plan has one of these, and looking costs far less than parsing. */
const MAY_HAVE_STEPS = /^[ \t]{0,8}(?:#{2,4} |\d{1,3}[.)] |[-*+] |\*\*|<task)/m;

/** The folders above the last three are the user's own, and say nothing of the file. */
const looksLikePlan = (path: string): boolean => PLAN_PATH.test(path.split(/[\\/]/).slice(-4).join("/"));

/** Ranks a file by the surest sign that it is the plan. */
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

/** Walks a work log in order of time, and tells what its edits and its work did with Markdown files. */
class FileFollower implements Following {
  readonly events: PlanEvent[] = [];
  request: PromptRequest | null = null;
  promptedAt = 0;
  hasChangedCode = false;
  private files: GivenFile[] = [];
  /** The names of the latest Markdown files in the prompts. */
  private names: string[] = [];
  private planning = false;

  constructor(
    private readonly planModeFiles: ReadonlySet<string | null>,
    private readonly texts: GivenTexts,
  ) {}

  takePlanEvent(event: PlanEvent): void {
    if (event.kind === "planning") this.planning = event.on;
    if (event.kind !== "continued" && !(event.kind === "presented" && event.verdict.kind === "approved")) return;
    // A plan from plan mode takes the place of the files that it was made from, for the rest of its turn too.
    [this.files, this.request, this.planning] = [[], null, false];
  }

  takeGiven(given: Given): void {
    if (given.kind === "prompt") {
      this.promptedAt = given.at;
      this.names = [...this.names, ...given.request.names].slice(-NAMES_KEPT);
      if (!given.queued) this.request = given.request;
    } else if (given.kind === "skill") {
      this.request &&= withSkill(this.request, given.name);
    } else if (this.isCandidate(given.path, "read")) {
      this.keep(given.path, this.texts.read(given.origin), given);
    }
  }

  takeWork(work: Work): void {
    if (work.kind === "task" && work.status !== "deleted") this.follow({ kind: "task", title: work.text });
    if (work.kind === "words" && work.delegated === "started") this.follow({ kind: "delegation", title: work.text });
    if (work.kind !== "edit") return;
    const { path, origin, at, marks } = work;
    if (!isMarkdown(path)) this.hasChangedCode = true;
    else if (origin?.call && !this.planModeFiles.has(path)) this.takeEdit(path, origin, { key: origin.call, at });
    this.follow({ kind: marks && isMarkdown(path) ? "tick" : "edit", path });
  }

  private takeEdit(path: string, origin: Origin, stamp: Stamp): void {
    const call = this.isCandidate(path, "written") || this.fileAt(path) ? this.texts.edit(origin) : undefined;
    if (call?.kind === "write") this.keep(path, { text: call.content, line: 1, isWhole: true }, stamp);
    const file = this.fileAt(path);
    if (file && call?.kind === "edit") file.text = textAfter(call, file.text) ?? file.text;
    if (file?.carriedOut) {
      // A file that is carried out needs only its latest text.
      const previous = this.events.findLast((event) => event.kind === "edited" && event.path === path);
      if (previous?.kind === "edited" && previous.at > file.at) previous.text = null;
    }
    this.events.push({ ...stamp, kind: "edited", path, text: file?.carriedOut ? file.text : null, draft: false });
  }

  private fileAt(path: string): GivenFile | undefined {
    return this.files.find((file) => pathKey(file.path) === pathKey(path));
  }

  /** The path alone decides, so that the text of any other file is never read. */
  private isCandidate(path: string, how: "read" | "written"): boolean {
    const { request } = this;
    if (request === null || this.planModeFiles.has(path)) return false;
    if (this.names.includes(nameOf(path)) || this.fileAt(path)) return true;
    if (NO_PLAN.test(pathKey(path).toLowerCase())) return false;
    return how === "written" ? looksLikePlan(path) : request.runsPlan || (request.seeksPlan && looksLikePlan(path));
  }

  private keep(path: string, read: FileText | undefined, { key, at }: Stamp): void {
    if (read === undefined || read.text.length > LONGEST_TEXT) return;
    const known = this.fileAt(path);
    const text = withPart(known?.text ?? "", read);
    if (!MAY_HAVE_STEPS.test(text)) return;
    // The file may hold the next plan by now, which the work has to follow anew.
    const isNew = known === undefined || (read.isWhole && text.trimEnd() !== known.text.trimEnd());
    const named = this.names.includes(nameOf(path));
    const forReview = known?.forReview ?? this.request?.intent === "review";
    const file = isNew
      ? { key, at, path, text, named, forReview, followed: null, carriedOut: false }
      : { ...known, text, named };
    // Keep at most four candidate files, and drop the one least likely to be a plan.
    const others = this.files.filter((one) => one !== known);
    this.files = [...others, file].sort((a, b) => likelihoodOf(a) - likelihoodOf(b)).slice(-FILES_KEPT);
  }

  private follow(action: Action): void {
    if (this.planning) return;
    const current = this.files.find(({ carriedOut }) => carriedOut);
    // What the agent reads while it carries out one plan is background, unless a later prompt led to it.
    const isRival = (file: GivenFile): boolean =>
      current === undefined || (file !== current && this.promptedAt > (current.followed?.since ?? 0));
    const file = this.files
      .filter(isRival)
      .sort((a, b) => Number(isTaskList(a)) - Number(isTaskList(b)))
      .findLast((one) => isCarriedOutBy(action, one, this));
    if (file === undefined) return;

    file.carriedOut = true;
    [this.files, this.names] = [[file], [nameOf(file.path)]];
    const { key, path, text } = file;
    this.events.push({ kind: "carriedOut", key, at: Math.max(file.at, file.followed?.since ?? 0), path, text });
  }
}

interface GivenTexts {
  read(origin: Origin): FileText | undefined;
  edit(origin: Origin): EditCall | undefined;
}

/** Every append walks the log again, and must not read the same texts again. */
const textsFrom = memoizeByObject(
  (eventsAt: EventsAt): GivenTexts => ({
    read: memoizeByObject((origin: Origin) => fileTextAt(origin, eventsAt)),
    edit: memoizeByObject((origin: Origin) => editCallAt(origin, eventsAt)),
  }),
);

/** All that happened to plans in one transcript: in plan mode, and to the plan files that its work followed. */
export function planEventsOf({ planEvents, given, work }: WorkLog, eventsAt: EventsAt): PlanEvent[] {
  const planModeFiles = planEvents.flatMap((event) =>
    "path" in event && event.kind !== "mentioned" ? event.path : [],
  );
  const follower = new FileFollower(new Set(planModeFiles), textsFrom(eventsAt));
  const timeline = [
    ...planEvents.map((event) => ({ at: event.at, take: () => follower.takePlanEvent(event) })),
    ...given.map((one) => ({ at: one.at, take: () => follower.takeGiven(one) })),
    ...work.map((one) => ({ at: one.at, take: () => follower.takeWork(one) })),
  ];
  for (const { take } of timeline.sort((a, b) => a.at - b.at)) take();
  // The log goes on to change its own events, as when a verdict arrives.
  return [...planEvents.map((event) => ({ ...event })), ...follower.events];
}
