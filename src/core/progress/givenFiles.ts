// The Markdown files that a session was given. One of them may turn out to be a plan that it carries out.

import { memoizeByObject } from "../base/memoize";
import { baseName, isMarkdown, isSamePath, pathKey } from "../base/paths";
import type { EditCall, FileText, Stamp } from "../session/events";
import { textPrinted } from "../session/fileReads";
import type { EventsAt } from "../session/origins";
import { editCallAt, fileTextAt } from "../session/origins";
import { textAfter } from "../session/planMode";
import { justAfter, type Origin, type Work, type WorkOf } from "../session/work";
import type { Given, GivenRead, PlanEvent, WorkLog } from "../session/workLog";
import { type Action, follows, type GivenFile, type Lead, looksLikePlan, stepServedBy } from "./carryOut";

const FILES_KEPT = 8;
const NAMES_KEPT = 16;
const LONGEST_TEXT = 512 * 1024;

/** Where Claude Code and its like keep skills, commands and templates, which say how to work. */
const INSTRUCTIONS =
  /\/(?:claude|agents|skill|template)\.md$|\/(?:skills\/[^/]+|commands|templates?)\/[^/]+$|\/[._]bmad(?:-core)?\/|\/\.(?:claude|agents)\/(?:skills|commands|agents|rules|plugins|get-shit-done)\//;
/** Pages that many sessions read, and that count only if a prompt names them. */
const COMMON_PAGE =
  /\/(?:readme|changelog|contributing|memory)\.md$|\/\.(?:claude|agents)\/(?!plans\/|worktrees\/|tasks\/|specs\/)|\/node_modules\//;
/** Every shape of plan has a heading, a list, a bold line or a task tag. Looking for one costs far less than parsing. */
const MAY_HAVE_STEPS = /^[ \t]{0,8}(?:#{2,4} |\d{1,3}[.)] |[-*+] |\*\*|<task)/m;

const nameOf = (path: string): string => baseName(pathKey(path)).toLowerCase();

/** A prompt may name a file by a glob, such as `stories/2-1-*.md`. */
function isMeantBy(mention: string, path: string): boolean {
  const [start = "", ...rest] = nameOf(mention).split("*");
  const name = nameOf(path);
  if (rest.length === 0) return name === start;
  const folder = mention.split(/[\\/]/).at(-2) ?? "*";
  const isInFolder = folder.includes("*")
    ? start !== ""
    : nameOf(path.slice(0, -baseName(path).length)) === nameOf(folder);
  return isInFolder && name.startsWith(start) && rest.every((part) => name.includes(part));
}

/** Spec Kit and its like keep the design beside the list of tasks, and both name the same files. */
const isTaskList = ({ path }: GivenFile): boolean => nameOf(path) === "tasks.md";

/** Ranks a file by the signs that it is the plan. Each sign outweighs all those listed before it. */
const likelihoodOf = (file: GivenFile): number =>
  [file.text.includes("- [ ] "), looksLikePlan(file.path), isTaskList(file), file.named].reduce(
    (sum, holds, index) => sum + (holds ? 2 ** index : 0),
    0,
  );

/** Merges newly read lines into the text known so far, since a long file is read in parts. */
function withPart(text: string, { text: part, line, isWhole }: FileText): string {
  if (isWhole) return part;
  if (part === "") return text;
  const [lines, added] = [text.split("\n"), part.split("\n")];
  const before = Array.from({ length: Math.min(line - 1, LONGEST_TEXT) }, (_, index) => lines[index] ?? "");
  return [...before, ...added, ...lines.slice(before.length + added.length)].join("\n");
}

/** Whether newly read lines may belong to the known text. If not, the file has been replaced. */
const agreesWith = (text: string, { text: part, line, isWhole }: FileText): boolean =>
  line > 1 || text.startsWith(part.trimEnd()) || (!isWhole && part.startsWith(text.trimEnd()));

interface Turn {
  at: number;
  /** The Markdown files that its prompts name. */
  mentions: string[];
  /** A slash command or a skill runs, which may find the plan by itself. */
  runsCommand: boolean;
}

/** Walks a work log in order of time, and tells what its edits and its work did with Markdown files. */
class FileFollower {
  readonly events: PlanEvent[] = [];
  /** Null in a turn that carries out a plan from plan mode. */
  private turn: Turn | null = null;
  /** The file that is being carried out, and when work last served one of its steps. */
  private current: { file: GivenFile; servedAt: number } | null = null;
  /** The other files that may be plans, the likeliest last. */
  private candidates: GivenFile[] = [];
  /** The latest Markdown files that prompts have named. */
  private mentions: string[] = [];
  private planning = false;

  constructor(
    private readonly planModeFiles: ReadonlySet<string | null>,
    private readonly texts: GivenTexts,
  ) {}

  takePlanEvent(event: PlanEvent): void {
    if (event.kind === "planning") this.planning = event.on;
    if (event.kind !== "continued" && !(event.kind === "presented" && event.verdict.kind === "approved")) return;
    // A plan from plan mode takes the place of the files that it was made from, for the rest of its turn too.
    [this.candidates, this.current, this.turn, this.planning] = [[], null, null, false];
  }

  takeGiven(given: Given): void {
    if (given.kind === "prompt") {
      const { at, mentions, runsCommand, queued } = given;
      this.mentions = [...this.mentions, ...mentions].slice(-NAMES_KEPT);
      if (queued) this.turn?.mentions.push(...mentions);
      else this.turn = { at, mentions: [...mentions], runsCommand };
      for (const file of this.candidates) file.named ||= this.isNamed(file.path);
    } else if (given.kind === "skill") {
      if (this.turn) this.turn.runsCommand = true;
    } else if (this.isCandidate(given.path, "read")) {
      this.keep(given.path, this.texts.read(given), given);
    }
  }

  takeWork(work: Work): void {
    const { at } = work;
    if (work.kind === "task" && work.status !== "deleted") this.follow({ kind: "task", title: work.text }, at);
    if (work.kind === "words" && work.delegated === "started")
      this.follow({ kind: "delegation", title: work.text }, at);
    if (work.kind !== "edit") return;
    const { path, origin } = work;
    if (isMarkdown(path) && origin?.call && !this.planModeFiles.has(path))
      this.takeEdit(path, origin, { key: origin.call, at });
    this.followEdit(work);
  }

  followEdit({ path, marks, at }: WorkOf<"edit">): void {
    this.follow({ kind: marks && isMarkdown(path) ? "tick" : "edit", path }, at);
  }

  private takeEdit(path: string, origin: Origin, stamp: Stamp): void {
    const call = this.isCandidate(path, "written") || this.fileAt(path) ? this.texts.edit(origin) : undefined;
    if (call?.kind === "write") this.keep(path, { text: call.content, line: 1, isWhole: true }, stamp, true);
    const file = this.fileAt(path);
    if (file && call?.kind === "edit") file.text = textAfter(call, file.text) ?? file.text;
    const carriedOut = file === this.current?.file ? file : undefined;
    if (carriedOut) {
      // A file that is carried out needs only its latest text.
      const previous = this.events.findLast((event) => event.kind === "edited" && event.path === path);
      if (previous?.kind === "edited" && previous.at > carriedOut.at) previous.text = null;
    }
    this.events.push({ ...stamp, kind: "edited", path, text: carriedOut?.text ?? null, draft: false });
  }

  private fileAt(path: string): GivenFile | undefined {
    return [this.current?.file, ...this.candidates].find((file) => isSamePath(file?.path, path));
  }

  private isNamed(path: string, mentions: readonly string[] = this.mentions): boolean {
    return mentions.some((mention) => isMeantBy(mention, path));
  }

  private isCandidate(path: string, how: "read" | "written"): boolean {
    const spelling = pathKey(path).toLowerCase();
    if (this.turn === null || this.planModeFiles.has(path) || INSTRUCTIONS.test(spelling)) return false;
    if (this.isNamed(path) || this.fileAt(path)) return true;
    // Most of what an agent writes is a report, which lists the very files that it goes on to fix.
    return !COMMON_PAGE.test(spelling) && (how === "read" || looksLikePlan(path));
  }

  /** Takes a text that was read or written as more of a known file, as its copy in a worktree, or as a new candidate. */
  private keep(path: string, read: FileText | undefined, { key, at }: Stamp, isWritten = false): void {
    if (read === undefined || read.text.length > LONGEST_TEXT) return;
    const known = this.fileAt(path);
    // The file may hold the next plan by now, which the work has to follow anew.
    const isNew = known === undefined || !agreesWith(known.text, read);
    const text = withPart(isNew ? "" : known.text, read);
    if (!MAY_HAVE_STEPS.test(text)) return;
    const current = this.current?.file;
    if (!isNew) {
      known.text = text;
    } else if (current && !known && nameOf(path) === nameOf(current.path) && text.trim() === current.text.trim()) {
      // The work has moved to a worktree, whose copy is the one that will be marked.
      current.path = path;
      this.events.push({ kind: "carriedOut", key, at, path, text });
    } else {
      if (known === current) this.current = null;
      const named = known?.named || this.isNamed(path);
      const written = known?.written || isWritten;
      const file: GivenFile = {
        key,
        at,
        path,
        text,
        named,
        written,
        followed: new Set(),
        changed: new Set(),
        since: null,
      };
      this.candidates = [...this.candidates.filter((one) => one !== known), file]
        .sort((a, b) => likelihoodOf(a) - likelihoodOf(b))
        .slice(-FILES_KEPT);
    }
  }

  private leadTo(file: GivenFile, { at, mentions, runsCommand }: Turn): Lead {
    if (this.isNamed(file.path, mentions)) return "prompt";
    // A prompt such as "go ahead" names no file, and means the one that was named before it.
    if (file.named && mentions.length === 0 && this.current === null) return "prompt";
    return runsCommand && file.at >= at && looksLikePlan(file.path) ? "command" : "none";
  }

  /** Makes a candidate the current file once the work follows its steps. */
  private follow(action: Action, at: number): void {
    const { turn, current } = this;
    if (this.planning || turn === null) return;
    const isLaterTurn = current === null || current.file.since === null || turn.at > current.file.since;
    const isServed = current !== null && stepServedBy(action, current.file) !== undefined;
    const isDisplaced = isLaterTurn && !(current && this.isNamed(current.file.path, turn.mentions));
    const file = this.candidates.findLast((one) => {
      const lead = this.leadTo(one, turn);
      if (current === null || (isDisplaced && lead !== "none")) return follows(action, one, lead, turn.at);
      // To displace the current plan, a file needs work that does not serve that plan. Files read in passing never do.
      const isRival = lead === "prompt" || (isLaterTurn && one.at >= turn.at);
      return isRival && !isServed && follows(action, one, "none", Math.max(turn.at, justAfter(current.servedAt)));
    });
    if (current && isServed) current.servedAt = at;
    if (file === undefined) return;

    this.current = { file, servedAt: at };
    this.candidates = this.candidates.filter((one) => one !== file && one.named);
    const { key, path, text } = file;
    this.events.push({ kind: "carriedOut", key, at: Math.max(file.at, file.since ?? 0), path, text });
  }
}

interface GivenTexts {
  read(given: GivenRead): FileText | undefined;
  edit(origin: Origin): EditCall | undefined;
}

/** Every append walks the log again, and must not read the same texts again. */
const textsFrom = memoizeByObject(
  (eventsAt: EventsAt): GivenTexts => ({
    read: memoizeByObject(({ origin, printed }: GivenRead) => {
      const shown = fileTextAt(origin, eventsAt);
      return shown && printed ? textPrinted(shown.text, printed) : shown;
    }),
    edit: memoizeByObject((origin: Origin) => editCallAt(origin, eventsAt)),
  }),
);

/**
 * All that happened to plans in one transcript: in plan mode, and to the plan files that its work followed. The edits
 * `elsewhere` are that work's too, though only git or a subagent's transcript has them.
 */
export function planEventsOf(
  { planEvents, given, work }: WorkLog,
  elsewhere: readonly WorkOf<"edit">[],
  eventsAt: EventsAt,
): PlanEvent[] {
  const planModeFiles = planEvents.flatMap((event) =>
    "path" in event && event.kind !== "mentioned" ? event.path : [],
  );
  const follower = new FileFollower(new Set(planModeFiles), textsFrom(eventsAt));
  const timeline = [
    ...planEvents.map((event) => ({ at: event.at, take: () => follower.takePlanEvent(event) })),
    ...given.map((one) => ({ at: one.at, take: () => follower.takeGiven(one) })),
    ...work.map((one) => ({ at: one.at, take: () => follower.takeWork(one) })),
    ...elsewhere.map((one) => ({ at: one.at, take: () => follower.followEdit(one) })),
  ];
  for (const { take } of timeline.sort((a, b) => a.at - b.at)) take();
  // The log goes on to change its own events, as when a verdict arrives.
  return [...planEvents.map((event) => ({ ...event })), ...follower.events];
}
