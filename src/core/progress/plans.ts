import { baseName } from "../paths";
import { currentStep, isSettled } from "../plan/plan";
import type { Remote } from "../pulls/remote";
import { cwdOf, type JoinedSession } from "../session/summary";
import { type Choice, trackingDeeds } from "./choice";
import { type Life, livesOf, type Stint } from "./lives";
import { lastMark, withNewMarks } from "./marks";
import { presentationsOf } from "./presentations";
import { linkedPulls, planPulls } from "./pulls";
import type { Deed, PlanRecord } from "./record";
import { textOf } from "./text";
import type { ParsePlan, PlanFile, TrackedPlan, TrackedStep } from "./tracked";

/** All that plans are derived from. The functions let the caller read and parse only what is asked for. */
export interface PlanSources {
  sessions: ReadonlyMap<string, JoinedSession>;
  records: readonly PlanRecord[];
  choices: readonly Choice[];
  readFile: (path: string) => PlanFile;
  remotesOf: (cwd: string) => readonly Remote[];
  parse: ParsePlan;
  now: number;
}

export interface DerivedPlan {
  plan: TrackedPlan;
  record: PlanRecord;
  stints: Stint[];
}

const deedKey = ({ session, moment }: Deed): string => `${session} ${moment.kind} ${moment.key}`;

export function allDeeds({
  sessions,
  records,
  choices,
}: Pick<PlanSources, "sessions" | "records" | "choices">): Deed[] {
  const lived = [...sessions.values()].flatMap((session) => {
    const { id, main, subagents } = session;
    const delegated = subagents.flatMap(({ moments }) =>
      moments.filter((moment) => moment.kind === "edited" && !moment.draft),
    );
    return [...main.moments, ...delegated].map(
      (moment): Deed => ({ session: id, slug: main.slug, cwd: cwdOf(session), moment }),
    );
  });
  const inTranscripts = new Set(lived.map(deedKey));
  const remembered = records.flatMap(({ deeds }) => deeds).filter((deed) => !inTranscripts.has(deedKey(deed)));
  // A record keeps a `tracked` deed for its id alone: whether the plan is still tracked is for the choices to say.
  return [...remembered.filter(({ moment }) => moment.kind !== "tracked"), ...lived, ...trackingDeeds(choices)];
}

function lastActivity(life: Life, { sessions }: PlanSources): number {
  const worked = life.stints.map(({ session, until }) => Math.min(until, sessions.get(session)?.main.activeAt ?? 0));
  return Math.max(...worked, ...life.deeds.map(({ moment }) => moment.at));
}

function derive(life: Life, record: PlanRecord | undefined, sources: PlanSources): DerivedPlan {
  const id = record?.id ?? life.deeds[0].moment.key;
  const { cwd } = life.deeds.at(-1) ?? life.deeds[0];
  const known = record && record.latest.at >= life.latest.at ? record.latest : life.latest;
  const { text, at, onDisk, problem } = textOf(life, known, sources.readFile, sources.parse);
  const parsed = sources.parse(text);
  const marks = withNewMarks(record?.marks ?? [], parsed.steps, at);
  const steps = parsed.steps.map(
    (step): TrackedStep => ({
      ...step,
      basis: step.declared ? "declared" : "none",
      since: lastMark(marks, step)?.at ?? null,
      startedAt: null,
      evidence: [],
      files: null,
    }),
  );
  const linked = linkedPulls(life, { pulls: record?.pulls ?? [], marks }, sources);
  const activeAt = Math.max(at, lastActivity(life, sources), record?.activeAt ?? 0);
  const plan: TrackedPlan = {
    id,
    path: life.path,
    cwd,
    title: parsed.title || baseName(life.path ?? "Untitled plan"),
    text,
    onDisk,
    byHand: life.deeds.some(({ moment }) => moment.kind === "tracked"),
    stage: life.stage,
    presentations: presentationsOf(life.deeds).map(({ text: _, ...presentation }) => presentation),
    finished: steps.length > 0 && steps.every(isSettled),
    inferred: false,
    concerns: [],
    pauses: [],
    sessions: [...new Set(life.stints.map(({ session }) => session))],
    steps,
    current: currentStep(steps)?.line ?? null,
    pulls: planPulls({ id, cwd, parsed, linked }, sources),
    changedAt: at,
    activeAt,
    problem: problem ?? (parsed.refusal && `The plan was not read: ${parsed.refusal}.`),
  };
  return {
    plan,
    stints: life.stints,
    record: { id, deeds: life.deeds, latest: { text, at: Math.max(at, known.at) }, activeAt, pulls: linked, marks },
  };
}

/** Every plan, the most recently active first. */
export function derivePlans(sources: PlanSources): DerivedPlan[] {
  const byFirstDeed = new Map(sources.records.map((record) => [record.deeds[0]?.moment.key, record]));
  const recordOf = (life: Life): PlanRecord | undefined =>
    life.deeds.map(({ moment }) => byFirstDeed.get(moment.key)).find((record) => record !== undefined);
  return livesOf(allDeeds(sources), sources.parse)
    .map((life) => derive(life, recordOf(life), sources))
    .sort((a, b) => b.plan.activeAt - a.plan.activeAt);
}
