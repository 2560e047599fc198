// Folds a transcript's entries into its three readings: the header, the turn state and the work log.

import type { Entry } from "./events";
import type { Header } from "./header";
import { emptyHeader, foldEnvelope, foldHeader, setTitle } from "./header";
import { logMoment } from "./logWork";
import type { Moment, TurnState } from "./turnState";
import { BEFORE_FIRST_TURN, startsTurn, stateAfter } from "./turnState";
import type { WorkLog } from "./workLog";
import { emptyLog } from "./workLog";

/** Enough to order two entries, and too little to move either past an entry of another file. */
const TICK_MS = 1 / 1024;
/** A transcript may never start a turn, so no more entries than this are kept for a late prompt. */
const LONGEST_OPENING = 100;
/** The call of a result may be lost, so no more results than this wait for theirs. */
const MOST_EARLY_RESULTS = 16;

/** The two readings that need little of what came before, and so can be had from a transcript's ends. */
export interface Outline {
  header: Header;
  state: TurnState;
  /** When each entry happened, by its uuid. */
  times: Map<string, number>;
  /** Titles by the uuid of the entry that they sum up, which may never come: it may be another session's. */
  summaries: Map<string, string>;
  /** Claude Code may write a quick result before its call. Such results wait here, by the id of the call. */
  earlyResults: Map<string, Entry>;
}

export interface Transcript extends Outline {
  log: WorkLog;
  /** The entries so far, until the first turn starts. */
  opening: Entry[] | null;
}

export const emptyOutline = (): Outline => ({
  header: emptyHeader(),
  state: BEFORE_FIRST_TURN,
  times: new Map(),
  summaries: new Map(),
  earlyResults: new Map(),
});

export const emptyTranscript = (): Transcript => ({ ...emptyOutline(), log: emptyLog(), opening: [] });

/**
 * Timestamps go backwards in half of all transcripts, while the order of lines holds, so each entry is dated after the
 * last. Bookkeeping entries, which have no uuid, are written again long after the work, so only their place counts.
 */
function timeOf({ uuid, at }: Entry, last: number): number {
  if (uuid === null) return last || (at ?? 0);
  return Math.max(at ?? 0, last + TICK_MS);
}

function noteUuid({ header, times, summaries }: Outline, uuid: string, entry: Entry): void {
  if (header.firstUuid === null) [header.firstUuid, header.forkedFrom] = [uuid, entry.forkedFrom];
  times.set(uuid, header.activeAt);
  const summary = summaries.get(uuid);
  if (summary !== undefined) setTitle(header, "model", summary);
}

/** Keeps a result whose call is not known, and folds it again once that has come. */
function foldEarlyResult(outline: Outline, { event, entry, answered }: Moment): Moment[] {
  const { earlyResults, times } = outline;
  if (startsTurn(event) || earlyResults.size > MOST_EARLY_RESULTS) earlyResults.clear();
  if (event.kind === "result" && !answered) earlyResults.set(event.id, { ...entry, events: [event] });
  const result = event.kind === "call" && earlyResults.get(event.id);
  if (!result) return [];
  earlyResults.delete(event.id);
  times.delete(result.uuid ?? "");
  return foldOutline(outline, result);
}

/** Folds one entry in place, since a copy for every line would cost more than reading it. Gives its moments. */
export function foldOutline(outline: Outline, entry: Entry): Moment[] {
  const { header, times, summaries } = outline;
  const { uuid, events } = entry;
  // Claude Code appends earlier entries again, as after a compaction.
  if (uuid !== null && times.has(uuid)) return [];
  const at = timeOf(entry, header.activeAt);
  if (uuid !== null && events.length > 0) header.activeAt = at;
  if (uuid !== null) noteUuid(outline, uuid, entry);
  if (entry.contextTokens) outline.state = { ...outline.state, context: { tokens: entry.contextTokens, at } };
  if (entry.contextWindow) outline.state = { ...outline.state, contextWindow: { tokens: entry.contextWindow, at } };
  if (events.length === 0) return [];

  foldEnvelope(header, entry);
  const moments = events.flatMap((event): Moment[] => {
    if (event.kind === "title" && event.sumsUp !== undefined && !times.has(event.sumsUp)) {
      summaries.set(event.sumsUp, event.text);
      return [];
    }
    const before = outline.state;
    const answered = event.kind === "result" ? before.openCalls.find(({ id }) => id === event.id) : undefined;
    outline.state = stateAfter(before, event, at, entry.place);
    const moment = { key: uuid ?? String(at), at, event, entry, before, after: outline.state, answered };
    foldHeader(header, moment);
    return [moment];
  });
  // A result's folder is the one that its command left the shell in, so it counts only from here on.
  if (entry.cwd !== null && entry.cwd !== outline.state.shellCwd)
    outline.state = { ...outline.state, shellCwd: entry.cwd };
  return [...moments, ...moments.flatMap((moment) => foldEarlyResult(outline, moment))];
}

const repliesAfter = ({ at, events }: Entry, prompt: Entry): boolean =>
  (at ?? 0) > (prompt.at ?? Number.POSITIVE_INFINITY) && events.some(({ kind }) => kind === "say" || kind === "call");

/** On a busy machine, Claude Code may write the first reply before its prompt. The opening is then folded anew, in order. */
export function foldEntry(transcript: Transcript, entry: Entry): void {
  const { opening } = transcript;
  if (opening && entry.events.some(startsTurn)) {
    transcript.opening = null;
    const reply = opening.findIndex((earlier) => repliesAfter(earlier, entry));
    if (reply !== -1) {
      Object.assign(transcript, emptyTranscript());
      for (const one of opening.toSpliced(reply, 0, entry)) foldEntry(transcript, one);
      return;
    }
  } else if (opening && opening.push(entry) > LONGEST_OPENING) transcript.opening = null;
  for (const moment of foldOutline(transcript, entry)) logMoment(transcript.log, moment, transcript.header);
}
