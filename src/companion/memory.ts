import * as v from "valibot";
import { storedPathKey } from "../core/base/paths";
import { GATE_RULES } from "../core/plan/gate";
import { type Handoff, readHandoff } from "../core/session/handoff";
import type { Host } from "./host";

const text = v.optional(v.nullable(v.string()), null);
const flag = v.optional(v.boolean(), false);
const NoteSchema = v.pipe(
  v.unknown(),
  v.transform((stored): Handoff | null => {
    const note = readHandoff(stored);
    return typeof note === "string" ? null : note;
  }),
);

const MemorySchema = v.object({
  planning: flag,
  /** The file that plan mode names for this session, which may not exist yet. */
  ownPath: text,
  /** The plan that the session is on. It is a draft until it is approved, or work on it begins regardless. */
  plan: v.optional(v.nullable(v.object({ path: v.string(), draft: v.boolean() })), null),
  guidelinesSent: flag,
  /** The findings of the last lint note. */
  findings: text,
  /** The steps' statuses when last seen, and the files edited since they changed. */
  markers: text,
  edited: v.optional(v.array(v.string()), () => []),
  reminded: flag,
  gate: v.optional(v.object({ presented: text, fired: v.pipe(v.array(v.picklist(GATE_RULES)), v.readonly()) }), {
    fired: [],
  }),
  note: v.optional(NoteSchema, null),
});

/** What the companion knows of one session. It is stored, so that a resumed session carries on with it. */
export type Memory = v.InferOutput<typeof MemorySchema>;

const RECORDS_KEPT = 200;

const sessionKey = (id: string): string => `session ${id}`;
const noteKey = (planPath: string): string => `note ${storedPathKey(planPath)}`;

/** A record of another shape counts as none: to forget costs a repeated hint at most. */
export async function recall({ store }: Host, session: string): Promise<Memory> {
  const { success, output } = v.safeParse(MemorySchema, await store.get(sessionKey(session)));
  return success ? output : v.parse(MemorySchema, {});
}

export const keep = ({ store }: Host, session: string, memory: Memory): Promise<void> =>
  store.set(sessionKey(session), memory);

/** The note that stands on a plan, for whichever session takes it up next. */
export const noteOn = async ({ store }: Host, planPath: string): Promise<Handoff | null> =>
  v.parse(NoteSchema, await store.get(noteKey(planPath)));

export const leaveOn = ({ store }: Host, planPath: string, note: Handoff | null): Promise<void> =>
  note ? store.set(noteKey(planPath), note) : store.delete(noteKey(planPath));

export async function forgetOldest({ store }: Host): Promise<void> {
  for (const key of (await store.keys()).slice(0, -RECORDS_KEPT)) await store.delete(key);
}
