// The log holds places in place of long texts. These functions read the texts back, for the few who need them.

import { taskOutputOf } from "./backgroundRuns";
import { type EditText, NO_TEXT } from "./edit";
import { editTextOf } from "./editWork";
import type { Call, EditCall, FileText, Place, Result, SessionEvent } from "./events";
import type { CommandText, Origin, SessionWork, WorkOf } from "./work";

/** Reads a line of a transcript again. It gives nothing if the file is gone. */
export type EventsAt = (place: Place) => readonly SessionEvent[];

/** The call at an origin, and its result. */
function exchangeAt({ call: id, places }: Origin, eventsAt: EventsAt): { call?: Call; result?: Result } {
  const events = places.flatMap(eventsAt);
  const call =
    events.filter((event) => event.kind === "call").find((event) => event.id === id)?.call ??
    events.find((event) => event.kind === "typedCommand")?.run;
  const result =
    events.filter((event) => event.kind === "result").find((event) => event.id === id)?.result ??
    events.find((event) => event.kind === "typedResult")?.result;
  return { ...(call && { call }), ...(result && { result }) };
}

/** Reads only the origin's first line, since a result may be long. */
const callAt = (origin: Origin, eventsAt: EventsAt): Call | undefined =>
  exchangeAt({ ...origin, places: origin.places.slice(0, 1) }, eventsAt).call;

export function promptAt({ places }: Origin, eventsAt: EventsAt): string {
  return places.flatMap(eventsAt).find((event) => event.kind === "prompt")?.text ?? "";
}

export function wordsAt({ places }: Origin, eventsAt: EventsAt): string {
  return places.flatMap(eventsAt).findLast((event) => event.kind === "say")?.text ?? "";
}

export function fileTextAt(origin: Origin, eventsAt: EventsAt): FileText | undefined {
  if (origin.call === null) return origin.places.flatMap(eventsAt).find((event) => event.kind === "attachedFile")?.file;
  const { result } = exchangeAt(origin, eventsAt);
  if (result?.kind === "done" && result.file) return result.file;
  if (result === undefined || !("output" in result)) return undefined;
  return { text: result.notes?.printed ?? result.output, line: 1, isWhole: true };
}

export function editCallAt(origin: Origin, eventsAt: EventsAt): EditCall | undefined {
  const call = callAt(origin, eventsAt);
  return call?.kind === "edit" || call?.kind === "write" ? call : undefined;
}

export function editSourceOf({ origin, path }: WorkOf<"edit">, eventsAt: EventsAt): EditText | undefined {
  const { call, result } = origin ? exchangeAt(origin, eventsAt) : {};
  if (call === undefined || result?.kind !== "done") return undefined;
  if (call.kind === "edit" || call.kind === "write") return editTextOf(call, result.edit);
  return result.changes?.find((change) => change.path === path)?.text ?? NO_TEXT;
}

/** The lines that an edit changed. Where a command's changes were not recorded, its script stands in for them. */
export function writtenBy(edit: WorkOf<"edit">, eventsAt: EventsAt): string {
  const { hunks, replacements, after } = editSourceOf(edit, eventsAt) ?? NO_TEXT;
  const changed = hunks.flatMap(({ lines }) => lines.filter((line) => !line.startsWith(" ")));
  const texts = changed.length > 0 ? changed : replacements.map(({ to }) => to);
  return texts.join("\n") || (after ?? scriptAt(edit.origin, eventsAt));
}

export function scriptAt(origin: Origin | undefined, eventsAt: EventsAt): string {
  const call = origin && callAt(origin, eventsAt);
  return call?.kind === "run" ? call.command : "";
}

export function commandTextOf(
  { origin, outputOrigin }: WorkOf<"command">,
  eventsAt: EventsAt,
): CommandText | undefined {
  const { call, result } = origin ? exchangeAt(origin, eventsAt) : {};
  if (call?.kind !== "run" || result === undefined || !("output" in result)) return undefined;
  // An output that Claude Code put in a file is longer than the preview that the result holds.
  const printed = result.notes?.printed ?? "";
  const own = printed.length > result.output.length ? printed : result.output;
  const later = outputOrigin && exchangeAt(outputOrigin, eventsAt);
  const output = later?.call && later.result?.kind === "done" ? taskOutputOf(later.call, later.result) : own;
  return { script: call.command, output };
}

/** Gives each edit and command its `source`. A piece of work is read once, for as long as the reader is kept. */
export function sourceReader(eventsAt: EventsAt): (work: SessionWork) => SessionWork {
  const edits = new WeakMap<Origin, EditText | undefined>();
  const commands = new WeakMap<Origin, CommandText | undefined>();
  return (work) => {
    if (work.kind === "edit" && work.origin) {
      const source = edits.get(work.origin) ?? editSourceOf(work, eventsAt);
      edits.set(work.origin, source);
      return source ? { ...work, source } : work;
    }
    if (work.kind !== "command" || !work.origin) return work;
    const latest = work.outputOrigin ?? work.origin;
    const source = commands.get(latest) ?? commandTextOf(work, eventsAt);
    commands.set(latest, source);
    return source ? { ...work, source } : work;
  };
}
