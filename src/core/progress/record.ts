import * as v from "valibot";
import { STEP_STATUSES } from "../plan/plan";
import { MomentSchema } from "../session/planEvent";
import { WorkSchema } from "../work/work";

/** A moment with who lived it. A plan that the user tracks by hand may have no session. */
const DeedSchema = v.object({
  session: v.nullable(v.string()),
  slug: v.nullable(v.string()),
  cwd: v.string(),
  moment: MomentSchema,
});

export const StatusSchema = v.picklist(STEP_STATUSES);

/** A change of a step's declared status, as Waypoint saw it. The step is known by its label, else its title. */
const MarkSchema = v.object({
  step: v.string(),
  status: StatusSchema,
  at: v.number(),
});

export const WorkLogSchema = v.array(v.intersect([WorkSchema, v.object({ session: v.string() })]));

/** What has to outlive the transcripts. Its deeds are replayed with theirs, so a plan is derived in one way only. */
export const PlanRecordSchema = v.object({
  id: v.string(),
  deeds: v.array(DeedSchema),
  latest: v.object({ text: v.string(), at: v.number() }),
  activeAt: v.number(),
  finished: v.boolean(),
  /** `step` was current when the pull request was made. */
  pulls: v.array(v.object({ url: v.string(), at: v.number(), step: v.nullable(v.string()) })),
  marks: v.array(MarkSchema),
  pauses: v.array(v.object({ from: v.number(), until: v.number() })),
});

export type Deed = v.InferOutput<typeof DeedSchema>;
export type Mark = v.InferOutput<typeof MarkSchema>;
export type PlanRecord = v.InferOutput<typeof PlanRecordSchema>;
export type PlanWork = v.InferOutput<typeof WorkLogSchema>[number];
