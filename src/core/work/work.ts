import * as v from "valibot";

const at = v.number();
const text = v.string();

/** Something that a session did, which may serve a plan's step. It is a schema because the store keeps it. */
export const WorkSchema = v.variant("kind", [
  v.object({ kind: v.literal("prompt"), at }),
  /** `lead` is what the agent said just before. `marks`: it changed a marker or another sign of status. */
  v.object({ kind: v.literal("edit"), at, path: v.string(), lead: v.string(), marks: v.boolean() }),
  v.object({ kind: v.literal("task"), at, text, status: v.picklist(["pending", "active", "done", "deleted"]) }),
  /** A sentence that names steps, each as in `step 3` or `wp 2`. */
  v.object({ kind: v.literal("words"), at, text, names: v.array(v.string()), done: v.boolean() }),
  v.object({ kind: v.literal("command"), at, text, failed: v.boolean() }),
  v.object({ kind: v.literal("commit"), at, text }),
  v.object({ kind: v.literal("pull"), at, url: v.string() }),
  /** The end of a turn, by how much it claims to have finished. */
  v.object({
    kind: v.literal("reply"),
    at,
    text,
    claim: v.picklist(["unfinished", "nothing", "something", "everything"]),
  }),
]);

export type Work = v.InferOutput<typeof WorkSchema>;
export type WorkOf<Kind extends Work["kind"]> = Extract<Work, { kind: Kind }>;

const WORK_KEPT = 2000;

const subjectOf = (work: Work): string =>
  work.kind === "edit" ? `${work.path} ${work.marks}` : JSON.stringify({ ...work, at: 0 });

/** A log that has outgrown its limit keeps the first and last time of each thing, and then only its newest part. */
export function thinned<One extends Work>(log: One[]): One[] {
  if (log.length <= WORK_KEPT) return log;
  const subjects = log.map(subjectOf);
  const last = new Map(subjects.map((subject, index) => [subject, index]));
  const first = new Map([...subjects.entries()].reverse().map(([index, subject]) => [subject, index]));
  const kept = new Set([...first.values(), ...last.values()]);
  return log.filter((_, index) => kept.has(index) || index >= log.length - WORK_KEPT / 4).slice(-0.75 * WORK_KEPT);
}
