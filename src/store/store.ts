import { join } from "node:path";
import { type Choice, ChoiceSchema } from "../core/progress/choice";
import { type LeftNote, LeftNoteSchema } from "../core/progress/notes";
import { type PlanRecord, PlanRecordSchema, type PlanWork, WorkLogSchema } from "../core/progress/record";
import { storeFolder } from "./location";
import { Shelf } from "./shelf";

/** Waypoint's own files, shared by every window and the command line. */
export interface Store {
  plans: Shelf<PlanRecord>;
  /** Apart from the plans, since it is large and seldom needed. */
  work: Shelf<PlanWork[]>;
  notes: Shelf<LeftNote>;
  choices: Shelf<Choice>;
}

export const openStore = (configDir: string): Store => ({
  plans: new Shelf(join(storeFolder(configDir), "plans"), PlanRecordSchema),
  work: new Shelf(join(storeFolder(configDir), "work"), WorkLogSchema),
  notes: new Shelf(join(storeFolder(configDir), "notes"), LeftNoteSchema),
  choices: new Shelf(join(storeFolder(configDir), "choices"), ChoiceSchema),
});
