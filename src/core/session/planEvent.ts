import * as v from "valibot";

const path = v.string();
const stamp = {
  /** The id of the call or entry behind it. A fork copies these, so a copied moment is known for the same one. */
  key: v.string(),
  at: v.number(),
};

const VerdictSchema = v.variant("kind", [
  v.object({ kind: v.literal("pending") }),
  v.object({ kind: v.literal("approved") }),
  v.object({ kind: v.literal("rejected"), feedback: v.nullable(v.string()) }),
  v.object({ kind: v.literal("denied"), reason: v.string() }),
  /** The call was an error, and the user saw nothing. */
  v.object({ kind: v.literal("failed") }),
]);

/** Something that happened to a plan. It is a schema because a plan's record stores its moments. */
export const MomentSchema = v.variant("kind", [
  v.object({ ...stamp, kind: v.literal("planning"), on: v.boolean() }),
  /** An edit of any Markdown file. The text is known only for the session's own plan file, a `draft` in plan mode. */
  v.object({ ...stamp, kind: v.literal("edited"), path, text: v.nullable(v.string()), draft: v.boolean() }),
  v.object({
    ...stamp,
    kind: v.literal("presented"),
    path: v.nullable(path),
    text: v.string(),
    verdict: VerdictSchema,
  }),
  v.object({ ...stamp, kind: v.literal("continued"), text: v.string(), from: v.nullable(v.string()) }),
  v.object({ ...stamp, kind: v.literal("reminded"), path, text: v.nullable(v.string()) }),
  /** A prompt named this file, perhaps by a relative path. */
  v.object({ ...stamp, kind: v.literal("mentioned"), path }),
  v.object({ ...stamp, kind: v.literal("tracked"), path }),
]);

export type Moment = v.InferOutput<typeof MomentSchema>;
export type Verdict = v.InferOutput<typeof VerdictSchema>;
