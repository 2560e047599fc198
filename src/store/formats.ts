// Format 1 of the store, field by field. Every later Waypoint must open it, so a name here never changes.

import * as v from "valibot";
import { maskSecrets } from "../core/base/secrets";
import { CHECK_KINDS, CHECK_SOURCES, OUTCOMES } from "../core/checks/check";
import { checksOfOldRecord } from "../core/checks/readChecks";
import { STEP_STATUSES } from "../core/plan/plan";
import type { Choice } from "../core/progress/choice";
import type { HandoffNote } from "../core/progress/notes";
import type { HistoryEntry, PlanRecord } from "../core/progress/record";
import type { ReviewComment } from "../core/receipt/review/comment";
import type { Reviewable } from "../core/receipt/review/reviewed";
import { HANDOFF_KINDS } from "../core/session/handoff";
import type { SessionWork } from "../core/session/work";
import { SHELLS } from "../core/shell";
import type { SessionMark } from "../core/view/sessions/marks";

/** How one kind of record is read from its file, and written to it. */
export interface Format<T> {
  schema: v.GenericSchema<unknown, T>;
  encode(record: T): unknown;
  /** The record is stored with its secrets. */
  isVerbatim?: true;
}

/** Takes both directions, so that a change to a record's type fails to compile until it can be stored and read back. */
function format<T, Stored>(
  schema: v.GenericSchema<unknown, Stored>,
  decode: (stored: Stored) => T,
  encode: (record: T) => NoInfer<Stored>,
): Format<T> {
  return { schema: v.pipe(schema, v.transform(decode)), encode };
}

const at = v.number();
const text = v.string();
const textOrNull = v.nullable(text);
const status = v.picklist(STEP_STATUSES);
const stamp = { key: text, at };

// Earlier versions made ids and keys of a plan's unmasked text. These read as what is made of that text today.
const stepId = v.pipe(text, v.transform(maskSecrets));
const itemKey = v.pipe(
  text,
  v.transform((key) => (/^(?:step|verification) /.test(key) ? maskSecrets(key) : key)),
);

const Verdict = v.variant("kind", [
  v.object({ kind: v.picklist(["pending", "approved", "failed"]) }),
  v.object({ kind: v.literal("rejected"), feedback: textOrNull, afterEsc: v.exactOptional(v.literal(true)) }),
  v.object({ kind: v.literal("denied"), reason: text }),
]);

const PlanEvent = v.variant("kind", [
  v.object({ ...stamp, kind: v.literal("planning"), on: v.boolean() }),
  v.object({ ...stamp, kind: v.literal("edited"), path: text, text: textOrNull, draft: v.boolean() }),
  v.object({ ...stamp, kind: v.literal("presented"), path: textOrNull, text, verdict: Verdict }),
  v.object({ ...stamp, kind: v.literal("continued"), text, from: textOrNull }),
  v.object({
    ...stamp,
    kind: v.literal("reminded"),
    path: text,
    text: textOrNull,
    carriedOut: v.exactOptional(v.literal(true)),
  }),
  v.object({ ...stamp, kind: v.literal("mentioned"), path: text }),
  v.object({ ...stamp, kind: v.literal("tracked"), path: text, stopped: v.exactOptional(v.literal(true)) }),
]);

type StoredEvent = v.InferOutput<typeof PlanEvent>;

/** Format 1 has no `carriedOut`. An older Waypoint reads the reminder, which also makes the file a plan of the session. */
const encodeEvent = (event: HistoryEntry["event"]): StoredEvent =>
  event.kind === "carriedOut" ? { ...event, kind: "reminded", carriedOut: true } : event;

const decodeEvent = (event: StoredEvent): HistoryEntry["event"] =>
  event.kind === "reminded" && event.carriedOut
    ? { kind: "carriedOut", key: event.key, at: event.at, path: event.path, text: event.text ?? "" }
    : event;

export const PLAN_FORMAT = format(
  v.object({
    id: text,
    deeds: v.array(v.object({ session: textOrNull, slug: textOrNull, cwd: text, moment: PlanEvent })),
    latest: v.object({ text, at, follows: v.optional(at) }),
    onlyCopy: v.exactOptional(v.literal(true)),
    activeAt: at,
    finished: v.boolean(),
    pulls: v.array(v.object({ url: text, at, step: v.nullable(stepId) })),
    steps: v.optional(
      v.array(v.object({ id: stepId, label: text, title: text, removed: v.exactOptional(v.literal(true)) })),
    ),
    marks: v.array(v.object({ step: stepId, status, at })),
    pauses: v.array(v.object({ from: at, until: at })),
  }),
  ({ deeds, marks, ...rest }): PlanRecord => ({
    ...rest,
    entries: deeds.map(({ session, slug, cwd, moment }) => ({
      session,
      planName: slug,
      cwd,
      event: decodeEvent(moment),
    })),
    statusChanges: marks,
  }),
  ({ entries, statusChanges, ...rest }) => ({
    ...rest,
    deeds: entries.map(({ session, planName, cwd, event }) => ({
      session,
      slug: planName,
      cwd,
      moment: encodeEvent(event),
    })),
    marks: statusChanges,
  }),
);

const work = { at, session: text };
const CLAIMS = ["unfinished", "nothing", "something", "everything"] as const;

const count = v.optional(v.number(), 0);
const flag = v.optional(v.boolean(), false);

const Check = v.object({
  command: text,
  folder: v.optional(textOrNull, null),
  kinds: v.array(v.picklist(CHECK_KINDS)),
  outcome: v.picklist(OUTCOMES),
  failures: v.nullable(v.number()),
  source: v.picklist(CHECK_SOURCES),
});

export const WORK_FORMAT = format(
  v.array(
    v.variant("kind", [
      v.object({ ...work, kind: v.literal("prompt"), left: v.exactOptional(v.array(text)) }),
      v.object({
        ...work,
        kind: v.literal("edit"),
        path: text,
        lead: text,
        marks: v.boolean(),
        created: flag,
        added: count,
        removed: count,
      }),
      v.object({
        ...work,
        kind: v.literal("task"),
        text,
        status: v.picklist(["pending", "active", "done", "deleted"]),
      }),
      v.object({
        ...work,
        kind: v.literal("words"),
        text,
        names: v.array(text),
        done: v.boolean(),
        delegated: v.exactOptional(v.picklist(["started", "returned"])),
      }),
      v.object({
        ...work,
        kind: v.literal("command"),
        shell: v.optional(v.picklist(SHELLS), "bash"),
        text,
        failed: v.boolean(),
        call: v.optional(text, ""),
        neverRan: v.exactOptional(v.literal(true)),
        unfinished: v.exactOptional(v.literal(true)),
        checks: v.optional(v.array(Check)),
        moves: v.optional(v.array(v.object({ from: text, to: textOrNull })), []),
        pushed: v.optional(v.array(text), []),
      }),
      v.object({
        ...work,
        kind: v.literal("commit"),
        text,
        sha: v.optional(textOrNull, null),
        branch: v.optional(textOrNull, null),
        amends: flag,
      }),
      v.object({ ...work, kind: v.literal("pull"), url: text }),
      v.object({
        ...work,
        kind: v.literal("reply"),
        text,
        claim: v.picklist(CLAIMS),
        ordered: v.exactOptional(v.array(text)),
      }),
    ]),
  ),
  (stored): SessionWork[] =>
    stored.map((one) =>
      one.kind === "command"
        ? { ...one, checks: one.checks ?? checksOfOldRecord({ command: one.text, shell: one.shell }, one.failed) }
        : one,
    ),
  (log) => log,
);

export const NOTE_FORMAT = format(
  v.object({
    ...stamp,
    session: text,
    cwd: text,
    plan: textOrNull,
    summary: text,
    items: v.array(v.object({ kind: v.picklist(HANDOFF_KINDS), text, blocking: v.boolean(), pr: textOrNull })),
  }),
  (stored): HandoffNote => stored,
  (note) => note,
);

export const CHOICE_FORMAT = format(
  v.variant("kind", [
    v.object({ kind: v.literal("track"), path: text, cwd: text, session: textOrNull, at }),
    v.object({ kind: v.literal("trackPull"), url: text, session: textOrNull, plan: textOrNull, at }),
    v.object({ kind: v.literal("untrackPull"), url: text, at }),
    v.object({ kind: v.literal("correct"), plan: text, step: stepId, status, at }),
    v.object({ kind: v.literal("forget"), plan: text, at }),
    v.object({ kind: v.literal("dismiss"), key: itemKey, at }),
  ]),
  (stored): Choice => stored,
  (choice) => choice,
);

export const SESSION_MARK_FORMAT = format(
  v.variant("kind", [
    v.object({ kind: v.literal("installed"), at }),
    v.object({ kind: v.literal("read"), session: text, turnEndedAt: at, at }),
    v.object({ kind: v.literal("unread"), session: text, at }),
    v.object({ kind: v.literal("name"), session: text, name: text, at }),
    v.object({ kind: v.literal("hidden"), session: text, at }),
  ]),
  (stored): SessionMark => stored,
  (mark) => mark,
);

export const REVIEWED_FORMAT = format(
  v.object({ key: itemKey, owner: text, changedAt: at }),
  (stored): Reviewable => stored,
  (reviewed) => reviewed,
);

/** A worktree that was seen, by the git folder of its repository. Git forgets one that is removed. */
export interface Worktree {
  repository: string;
  path: string;
}

export const WORKTREE_FORMAT = format(
  v.object({ repository: text, path: text }),
  (stored): Worktree => stored,
  (worktree) => worktree,
);

const whole = (least: number): v.GenericSchema<unknown, number> => v.pipe(v.number(), v.integer(), v.minValue(least));

const comments = format(
  v.object({
    id: text,
    at,
    text,
    subject: v.object({ kind: v.picklist(["plan", "session"]), id: text }),
    session: text,
    path: text,
    name: text,
    isOld: v.boolean(),
    presentation: v.exactOptional(text),
    document: text,
    anchor: v.object({ start: whole(0), count: whole(1), digest: v.number() }),
    line: whole(1),
  }),
  (stored): ReviewComment => stored,
  (comment) => comment,
);

/** A comment is kept only until it is sent, and the agent must get it as the user typed it. */
export const COMMENT_FORMAT: Format<ReviewComment> = { ...comments, isVerbatim: true };
