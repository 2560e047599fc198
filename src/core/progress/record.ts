import * as v from "valibot";
import { HANDOFF_KINDS } from "../session/handoff";
import { MomentSchema } from "../session/moment";

/** A moment with who lived it. A plan that the user tracks by hand may have no session. */
const DeedSchema = v.object({
  session: v.nullable(v.string()),
  slug: v.nullable(v.string()),
  cwd: v.string(),
  moment: MomentSchema,
});

const NoteSchema = v.object({
  session: v.string(),
  key: v.string(),
  at: v.number(),
  summary: v.string(),
  items: v.array(
    v.object({ kind: v.picklist(HANDOFF_KINDS), text: v.string(), blocking: v.boolean(), pr: v.nullable(v.string()) }),
  ),
});

/** What has to outlive the transcripts. Its deeds are replayed with theirs, so a plan is derived in one way only. */
export const PlanRecordSchema = v.object({
  id: v.string(),
  deeds: v.array(DeedSchema),
  latest: v.object({ text: v.string(), at: v.number() }),
  activeAt: v.number(),
  pulls: v.array(v.object({ url: v.string(), at: v.number() })),
  note: v.nullable(NoteSchema),
});

export type Deed = v.InferOutput<typeof DeedSchema>;
export type PlanNote = v.InferOutput<typeof NoteSchema>;
export type PlanRecord = v.InferOutput<typeof PlanRecordSchema>;
