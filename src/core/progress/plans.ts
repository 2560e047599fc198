import { baseName } from "../paths";
import type { Remote } from "../pulls/remote";
import { cwdOf, type JoinedSession } from "../session/joined";
import { HOUR } from "../time";
import { thinned } from "../work/work";
import { type Choice, trackingDeeds } from "./choice";
import { withoutDetours } from "./evidence/log";
import { type Life, livesOf, type Stint } from "./history";
import { pausesOf } from "./planWork";
import { presentationsOf } from "./presentations";
import { progressOf } from "./progress";
import { linkedPulls, planPulls } from "./pulls";
import type { Deed, PlanRecord, PlanWork } from "./record";
import { isByHand, isForgotten } from "./retention";
import type { Gist } from "./revision";
import { withNewMarks } from "./statusChanges";
import { textOf } from "./text";
import type { ParsePlan, PlanFile, TrackedPlan } from "./tracked";

/** All that plans are derived from. The functions let the caller read and parse only what is asked for. */
export interface PlanSources {
  sessions: ReadonlyMap<string, JoinedSession>;
  records: readonly PlanRecord[];
  choices: readonly Choice[];
  storedWork: (plan: string) => readonly PlanWork[];
  readFile: (path: string) => PlanFile;
  remotesOf: (cwd: string) => readonly Remote[];
  parse: ParsePlan;
  gist: (text: string) => Gist;
  now: number;
}

export interface DerivedPlan {
  plan: TrackedPlan;
  stints: Stint[];
}

export interface KnownPlan {
  id: string;
  life: Life;
  record: PlanRecord | undefined;
}

/** A record's `activeAt` would move with every line of a transcript, and is only needed to the hour. */
const ACTIVITY_GRAIN = HOUR;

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

function lastActivity({ stints, deeds }: Life, { sessions }: PlanSources): number {
  const worked = stints.map(({ session, until }) => Math.min(until, sessions.get(session)?.main.activeAt ?? 0));
  return Math.max(...worked, ...deeds.map(({ moment }) => moment.at));
}

export function derive(
  { id, life: lived, record }: KnownPlan,
  sources: PlanSources,
): DerivedPlan & { record: PlanRecord; work: PlanWork[] } {
  const { cwd } = lived.deeds.at(-1) ?? lived.deeds[0];
  const known = record && record.latest.at >= lived.latest.at ? record.latest : lived.latest;
  const { text, at, onDisk, problem } = textOf(lived, known, sources.readFile, sources.parse);
  const parsed = sources.parse(text);
  const marks = withNewMarks(record?.marks ?? [], parsed.steps, at);
  const { trail, ...progress } = progressOf({ id, cwd, life: lived, parsed, marks }, sources);
  const life = { ...lived, stints: withoutDetours(lived.stints, trail) };
  const linked = linkedPulls(life, { pulls: record?.pulls ?? [], marks }, progress.inferred ? trail : null, sources);
  const pauses = pausesOf(life.stints, record, sources);
  const activeAt = Math.max(at, lastActivity(life, sources), record?.activeAt ?? 0);
  const plan: TrackedPlan = {
    id,
    path: life.path,
    cwd,
    title: parsed.title || baseName(life.path ?? "Untitled plan"),
    text,
    onDisk,
    byHand: isByHand(life.deeds),
    stage: life.stage,
    presentations: presentationsOf(life.deeds).map(({ text: _, ...presentation }) => presentation),
    ...progress,
    pauses,
    sessions: [...new Set(lived.stints.map(({ session }) => session))],
    pulls: planPulls({ id, cwd, parsed, linked }, sources),
    changedAt: at,
    activeAt,
    problem: problem ?? (parsed.refusal && `The plan was not read: ${parsed.refusal}.`),
  };
  return {
    plan,
    stints: life.stints,
    work: thinned([...trail.work]),
    record: {
      id,
      deeds: life.deeds,
      latest: { text, at: Math.max(at, known.at) },
      activeAt: activeAt - (activeAt % ACTIVITY_GRAIN),
      finished: plan.finished,
      pulls: linked,
      marks,
      pauses,
    },
  };
}

/** All that `derive` depends on, but for the remotes and the stored work. While it stays the same, so does the plan. */
export function inputsOf({ id, life, record }: KnownPlan, { sessions, choices, readFile }: PlanSources): unknown {
  const stints = life.stints.map((stint) => {
    const session = sessions.get(stint.session);
    return [stint, session?.revision, session?.registration?.activity, session && cwdOf(session)];
  });
  const chosen = choices.filter((choice) => (choice.kind === "correct" ? choice.plan === id : "url" in choice));
  const kept = record && [record.latest.at, record.activeAt, record.pulls.length, record.marks.length];
  const { path, stage, replanning, superseded, latest, deeds } = life;
  const lived = [stage, replanning, superseded, latest.at, deeds.length, stints];
  return [path, path && readFile(path), lived, kept, chosen];
}

export function knownPlans(sources: PlanSources): KnownPlan[] {
  const byFirstDeed = new Map(sources.records.map((record) => [record.deeds[0]?.moment.key, record]));
  return livesOf(allDeeds(sources), sources.gist)
    .filter(({ deeds }) => !isForgotten(deeds, sources.choices))
    .map((life) => {
      const record = life.deeds.map(({ moment }) => byFirstDeed.get(moment.key)).find(Boolean);
      return { id: record?.id ?? life.deeds[0].moment.key, life, record };
    });
}
