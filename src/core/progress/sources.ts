import type { Plan } from "../plan/plan";
import type { JoinedSession } from "../session/joined";
import type { RepositoryLookup } from "../session/pullActions";
import type { Choice } from "./choice";
import type { PlanRecord, PlanWork } from "./record";
import type { PlanTitles } from "./revision";
/** All that plans are derived from. The functions let the caller read and parse only what is asked for. */
export interface PlanSources {
  sessions: ReadonlyMap<string, JoinedSession>;
  records: () => readonly PlanRecord[];
  choices: readonly Choice[];
  storedWork: (plan: string) => readonly PlanWork[];
  readFile: (path: string) => PlanFile;
  repositories: RepositoryLookup;
  parse: ParsePlan;
  titles: (text: string) => PlanTitles;
  now: number;
}

export type PlanFile =
  { kind: "read"; text: string; changedAt: number } | { kind: "missing" } | { kind: "unreadable"; cause: string };

export type ParsePlan = (text: string) => Plan;
