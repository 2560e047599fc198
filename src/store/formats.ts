// Format 2 of the store: the records under the code's own names. Every later Waypoint must open it, so a new field is
// optional or has a default, and a new kind of record is a line in `FORMATS`.

import * as v from "valibot";
import { CHECK_KINDS, CHECK_SOURCES, OUTCOMES } from "../core/checks/check";
import type { ForgottenSession, KeptTrail } from "../core/history/trail";
import { STEP_STATUSES } from "../core/plan/plan";
import type { Choice } from "../core/progress/choice";
import type { HandoffNote } from "../core/progress/notes";
import type { PlanRecord } from "../core/progress/record";
import type { GitRecord } from "../core/receipt/git/record";
import type { ReviewComment } from "../core/receipt/review/comment";
import type { Reviewable } from "../core/receipt/review/reviewed";
import { HANDOFF_KINDS } from "../core/session/handoff";
import type { SessionWork } from "../core/session/work";
import { SHELLS } from "../core/shell";
import type { SessionMark } from "../core/view/sessions/marks";

/** How one kind of record is read from its file. */
export interface Format<T> {
  schema: v.GenericSchema<unknown, T>;
  /** The record is stored with its secrets. */
  isVerbatim?: true;
}

/** Checks both directions, so that a change to a record's type fails to compile until it can be read back. */
const formatOf =
  <T>() =>
  <Stored extends T>(
    schema: v.GenericSchema<unknown, Stored> & ([T] extends [Stored] ? unknown : never),
  ): Format<T> => ({ schema });

const at = v.number();
const text = v.string();
const textOrNull = v.nullable(text);
const texts = v.array(text);
const count = v.number();
const flag = v.boolean();
const isSet = v.exactOptional(v.literal(true));
const status = v.picklist(STEP_STATUSES);
const stamp = { key: text, at };

const Verdict = v.variant("kind", [
  v.object({ kind: v.picklist(["pending", "approved", "failed"]) }),
  v.object({ kind: v.literal("rejected"), feedback: textOrNull, afterEsc: isSet }),
  v.object({ kind: v.literal("denied"), reason: text }),
]);

const PlanEvent = v.variant("kind", [
  v.object({ ...stamp, kind: v.literal("planning"), on: flag }),
  v.object({ ...stamp, kind: v.literal("edited"), path: text, text: textOrNull, draft: flag }),
  v.object({ ...stamp, kind: v.literal("presented"), path: textOrNull, text, verdict: Verdict }),
  v.object({ ...stamp, kind: v.literal("continued"), text, from: textOrNull }),
  v.object({ ...stamp, kind: v.literal("reminded"), path: text, text: textOrNull }),
  v.object({ ...stamp, kind: v.literal("carriedOut"), path: text, text }),
  v.object({ ...stamp, kind: v.literal("mentioned"), path: text }),
  v.object({ ...stamp, kind: v.literal("tracked"), path: text, stopped: isSet }),
]);

const PLAN_FORMAT = formatOf<PlanRecord>()(
  v.object({
    id: text,
    entries: v.array(v.object({ session: textOrNull, planName: textOrNull, cwd: text, event: PlanEvent })),
    latest: v.object({ text, at, follows: at }),
    onlyCopy: isSet,
    activeAt: at,
    finished: flag,
    pulls: v.array(v.object({ url: text, at, step: textOrNull })),
    steps: v.array(v.object({ id: text, label: text, title: text, removed: isSet })),
    statusChanges: v.array(v.object({ step: text, status, at })),
    pauses: v.array(v.object({ from: at, until: at })),
  }),
);

const work = { at, session: text };

const Check = v.object({
  command: text,
  folder: textOrNull,
  kinds: v.array(v.picklist(CHECK_KINDS)),
  outcome: v.picklist(OUTCOMES),
  failures: v.nullable(v.number()),
  source: v.picklist(CHECK_SOURCES),
  precedesWrite: isSet,
});

const WORK_FORMAT = formatOf<SessionWork[]>()(
  v.array(
    v.variant("kind", [
      v.object({ ...work, kind: v.literal("prompt"), left: v.exactOptional(texts) }),
      v.object({
        ...work,
        kind: v.literal("edit"),
        path: text,
        lead: text,
        marks: flag,
        created: flag,
        added: count,
        removed: count,
        deleted: isSet,
        startedAt: v.exactOptional(at),
        by: v.exactOptional(v.picklist(["command", "commit"])),
        call: v.exactOptional(text),
        blobs: v.exactOptional(v.object({ before: textOrNull, after: textOrNull })),
        doubt: v.exactOptional(text),
        isUndated: isSet,
      }),
      v.object({ ...work, kind: v.literal("outside"), path: text }),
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
        names: texts,
        done: flag,
        delegated: v.exactOptional(v.picklist(["started", "returned"])),
      }),
      v.object({
        ...work,
        kind: v.literal("command"),
        shell: v.picklist(SHELLS),
        text,
        failed: flag,
        call: text,
        exitCode: v.exactOptional(v.number()),
        neverRan: isSet,
        isSeen: isSet,
        unfinished: isSet,
        checks: v.array(Check),
        moves: v.array(v.object({ from: text, to: textOrNull })),
        pushed: texts,
      }),
      v.object({
        ...work,
        kind: v.literal("commit"),
        text,
        sha: textOrNull,
        branch: textOrNull,
        amends: flag,
        pushed: v.exactOptional(flag),
      }),
      v.object({ ...work, kind: v.literal("pull"), url: text }),
      v.object({
        ...work,
        kind: v.literal("reply"),
        text,
        claim: v.picklist(["unfinished", "nothing"]),
        ordered: v.exactOptional(texts),
      }),
    ]),
  ),
);

const gitFile = { path: text, before: textOrNull, blob: textOrNull, added: count, removed: count };

const GIT_FORMAT = formatOf<GitRecord>()(
  v.object({
    session: text,
    folder: text,
    commits: v.array(
      v.object({
        sha: text,
        subject: text,
        authoredAt: at,
        call: text,
        at,
        pushed: flag,
        files: v.array(v.object(gitFile)),
      }),
    ),
    settled: v.array(at),
    checkout: v.nullable(
      v.object({
        watchedUntil: at,
        versions: v.array(
          v.object({ ...gitFile, at, isClean: flag, claim: v.nullable(v.picklist(["theirs", "shared"])) }),
        ),
        starts: v.array(v.object({ path: text, blob: textOrNull, call: textOrNull })),
        shelved: v.array(v.object({ path: text })),
      }),
    ),
  }),
);

const NOTE_FORMAT = formatOf<HandoffNote>()(
  v.object({
    ...stamp,
    session: text,
    cwd: text,
    plan: textOrNull,
    summary: text,
    items: v.array(v.object({ kind: v.picklist(HANDOFF_KINDS), text, blocking: flag, pr: textOrNull })),
  }),
);

const CHOICE_FORMAT = formatOf<Choice>()(
  v.variant("kind", [
    v.object({ kind: v.literal("track"), path: text, cwd: text, session: textOrNull, at }),
    v.object({ kind: v.literal("trackPull"), url: text, session: textOrNull, plan: textOrNull, at }),
    v.object({ kind: v.literal("untrackPull"), url: text, at }),
    v.object({ kind: v.literal("correct"), plan: text, step: text, status, at }),
    v.object({ kind: v.literal("forget"), plan: text, at }),
    v.object({ kind: v.literal("dismiss"), key: text, at }),
  ]),
);

const SESSION_MARK_FORMAT = formatOf<SessionMark>()(
  v.variant("kind", [
    v.object({ kind: v.literal("installed"), at }),
    v.object({ kind: v.literal("read"), session: text, turnEndedAt: at, at }),
    v.object({ kind: v.literal("unread"), session: text, at }),
    v.object({ kind: v.literal("name"), session: text, name: text, at }),
    v.object({ kind: v.literal("hidden"), session: text, at }),
  ]),
);

const REVIEWED_FORMAT = formatOf<Reviewable>()(
  v.object({
    key: text,
    owner: text,
    changedAt: at,
    earlierChangeAt: v.exactOptional(at),
    version: v.exactOptional(text),
  }),
);

/** A worktree that was seen, by the git folder of its repository. Git forgets one that is removed. */
interface Worktree {
  repository: string;
  path: string;
}

const WORKTREE_FORMAT = formatOf<Worktree>()(v.object({ repository: text, path: text }));

const whole = (least: number): v.GenericSchema<unknown, number> => v.pipe(v.number(), v.integer(), v.minValue(least));

const COMMENT_FORMAT = formatOf<ReviewComment>()(
  v.object({
    id: text,
    at,
    text,
    subject: v.object({ kind: v.picklist(["plan", "session"]), id: text }),
    session: text,
    path: text,
    name: text,
    isOld: flag,
    presentation: v.exactOptional(text),
    document: text,
    anchor: v.object({ start: whole(0), count: whole(1), digest: v.number() }),
    line: whole(1),
  }),
);

const checked = { checks: v.nullable(v.picklist(["passed", "failed"])), checkKinds: v.array(v.picklist(CHECK_KINDS)) };

const TrailFile = v.object({
  path: text,
  added: count,
  removed: count,
  lines: texts,
  moved: texts,
  steps: v.array(v.object({ name: text, from: count, to: count })),
  ...checked,
});

const TrailTurn = v.object({
  number: count,
  at,
  endedAt: at,
  prompt: text,
  request: textOrNull,
  lastWords: text,
  step: textOrNull,
  files: v.array(TrailFile),
  ...checked,
  commits: v.array(v.object({ sha: text, subject: text })),
  pulls: texts,
});

const TRAIL_FORMAT = formatOf<KeptTrail>()(
  v.object({
    trail: v.object({
      session: text,
      title: text,
      cwd: text,
      repository: textOrNull,
      branches: texts,
      from: at,
      to: at,
      plans: texts,
      turns: v.array(TrailTurn),
    }),
    revision: text,
    depth: count,
  }),
);

/** Two readings of the clock, by which `settledTime` tells a jump from the passing of time. */
interface Clock {
  settled: number;
  pending: number;
}

/** Each kind of record, by the name of its folder. */
export const FORMATS = {
  plans: PLAN_FORMAT,
  /** Work is apart from the plans, since it is large and seldom needed. */
  work: WORK_FORMAT,
  git: GIT_FORMAT,
  notes: NOTE_FORMAT,
  choices: CHOICE_FORMAT,
  reviewed: REVIEWED_FORMAT,
  /** A comment is kept only until it is sent, and the agent must get it as the user typed it. */
  comments: { ...COMMENT_FORMAT, isVerbatim: true } as Format<ReviewComment>,
  sessions: SESSION_MARK_FORMAT,
  trails: TRAIL_FORMAT,
  forgotten: formatOf<ForgottenSession>()(v.object({ session: text, at })),
  worktrees: WORKTREE_FORMAT,
  clock: formatOf<Clock>()(v.object({ settled: at, pending: at })),
};
