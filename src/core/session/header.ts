// The first reading of a transcript: what a list needs of every session. Its two ends are enough for a first look.

import { excerpt, lineExcerpt } from "../base/secrets";
import { planHeading, promptTitle, TITLE_LIMIT } from "../language/promptTitle";
import type { Entry, Teammate, TitleSource } from "./events";
import type { Moment } from "./turnState";
import { startsTurn } from "./turnState";

const LAST_WORDS_LIMIT = 1200;

export type TimedTeammate = Teammate & { at: number };

export interface Header {
  /** Where the session started or moved to. Later entries follow the shell's `cd`, and this does not. */
  cwd: string | null;
  branch: string | null;
  /** What the session's own plan file is called, without `.md`. */
  planName: string | null;
  /** Claude Code's version. */
  version: string | null;
  /** Whether the session last ran in Anthropic's chat panel. */
  inChatPanel: boolean;
  titles: Partial<Record<TitleSource | "prompt", string>>;
  /** Two transcripts that start with the same entry share their history. */
  firstUuid: string | null;
  /** The session that Claude Code names as this one's parent. */
  forkedFrom: string | null;
  activeAt: number;
  promptedAt: number | null;
  /** When the user last sent a prompt from the terminal, which for a queued one is before the agent got it. */
  typedAt: number;
  /** Null while a turn runs, and after the user has interrupted it. */
  turnEndedAt: number | null;
  /** The start of the last thing that the agent said. */
  lastWords: string;
  /** The pull requests that Claude Code linked to the session. */
  links: { url: string; at: number }[];
  /** Who the session is, if it is a teammate. */
  teammate: TimedTeammate | null;
  /** The teammates that the session started. */
  teammates: TimedTeammate[];
  /** The background job that the conversation went on as. */
  continuedIn: string | null;
  /** The session whose plan was approved with "clear context", which began this one. */
  clearedFrom: string | null;
}

export const emptyHeader = (): Header => ({
  cwd: null,
  branch: null,
  planName: null,
  version: null,
  inChatPanel: false,
  titles: {},
  firstUuid: null,
  forkedFrom: null,
  activeAt: 0,
  promptedAt: null,
  typedAt: 0,
  turnEndedAt: null,
  lastWords: "",
  links: [],
  teammate: null,
  teammates: [],
  continuedIn: null,
  clearedFrom: null,
});

export function setTitle({ titles }: Header, source: TitleSource, text: string): void {
  titles[source] = lineExcerpt(text, TITLE_LIMIT);
}

/** Takes what an entry says of its session beside its events. */
export function foldEnvelope(header: Header, entry: Entry): void {
  header.cwd ??= entry.cwd;
  header.branch = entry.branch ?? header.branch;
  header.planName = entry.planName ?? header.planName;
  header.version = entry.version ?? header.version;
  header.inChatPanel = entry.inChatPanel ?? header.inChatPanel;
}

export function foldHeader(header: Header, { event, entry, at, answered, after: { turn } }: Moment): void {
  header.turnEndedAt = turn.kind === "failed" || (turn.kind === "replied" && turn.over) ? turn.at : null;
  if (startsTurn(event)) header.continuedIn = null;
  switch (event.kind) {
    case "prompt":
    case "continuation":
      header.promptedAt = at;
      if (event.kind === "continuation") header.clearedFrom ??= event.from;
      header.titles.prompt ||= promptTitle(event.kind === "prompt" ? event.text : planHeading(event.plan));
      if (event.kind === "continuation" || !event.fromPanel) header.typedAt = entry.at ?? at;
      break;
    case "say":
      if (turn.kind === "replied") header.lastWords = turn.text;
      break;
    case "title":
      setTitle(header, event.source, event.text);
      break;
    case "pullLink":
      if (!header.links.some(({ url }) => url === event.url)) header.links.push({ url: event.url, at });
      break;
    case "move":
      header.cwd = event.cwd;
      break;
    case "joinedTeam":
      header.teammate ??= { ...event.teammate, at };
      break;
    case "result":
      // What was said of a plan before its approval says nothing of the work.
      if (answered?.call.kind === "present" && event.result.kind === "done") header.lastWords = "";
      if (answered?.call.kind === "delegate" && event.result.kind === "done" && event.result.teammate)
        header.teammates.push({ ...event.result.teammate, at });
      break;
    case "continuedIn":
      header.continuedIn = event.session;
      break;
  }
}

/** A copy that later entries leave alone. The last words are cut only now, since masking each message would cost more. */
export const finishedHeader = (header: Header): Header => ({
  ...header,
  titles: { ...header.titles },
  links: [...header.links],
  teammates: [...header.teammates],
  lastWords: excerpt(header.lastWords, LAST_WORDS_LIMIT),
});
