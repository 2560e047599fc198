import { baseName } from "../paths";
import { type StepsServed, workKey } from "../receipt/span";
import { cwdOf, type JoinedSession } from "../session/joined";
import { HOUR } from "../time";
import { verificationOf } from "../verification/verification";
import { thinned } from "../work/thinned";
import { isLeftOver, nextPlanEntry, rememberedEntries } from "./byHand";
import { choicesOf, trackingEntries } from "./choice";
import { withoutUnrelatedSpans } from "./evidence/log";
import { historiesOf, type PlanHistory, type SessionSpan } from "./history";
import { pausesOf, workingSpans } from "./planWork";
import { presentationsOf } from "./presentations";
import { progressOf } from "./progress";
import { linkedPulls, planPulls } from "./pulls";
import type { HistoryEntry, PlanRecord, PlanWork } from "./record";
import { isByHand, isForgotten } from "./retention";
import { isSameRepository } from "./sameRepository";
import type { PlanSources } from "./sources";
import { withNewStatusChanges } from "./statusChanges";
import { identify, knownAfter } from "./stepIdentity";
import { isInFuture, lastKnownText, textOf } from "./text";
import type { TrackedPlan } from "./tracked";

export interface DerivedPlan {
  plan: TrackedPlan;
  spans: SessionSpan[];
  served: StepsServed;
}

export interface KnownPlan {
  id: string;
  history: PlanHistory;
  record: PlanRecord | undefined;
}

/** A record's `activeAt` would move with every line of a transcript, and is only needed to the hour. */
const ACTIVITY_GRAIN = HOUR;

const entryKey = ({ session, event }: HistoryEntry): string => `${session} ${event.kind} ${event.key}`;

export function entriesOf(session: JoinedSession): HistoryEntry[] {
  const { id, main, subagents } = session;
  // A subagent may be the only one to read the plan. In a session with a plan of its own, what it reads is background.
  const hasPlan = main.planEvents.some(({ kind }) => ["presented", "continued", "carriedOut"].includes(kind));
  const delegated = subagents.flatMap(({ planEvents }) =>
    planEvents.filter((event) => (event.kind === "edited" ? !event.draft : event.kind === "carriedOut" && !hasPlan)),
  );
  return [...main.planEvents, ...delegated].map(
    (event): HistoryEntry => ({ session: id, planName: main.planName, cwd: cwdOf(session), event }),
  );
}

export function allEntries({
  sessions,
  records,
  choices,
}: Pick<PlanSources, "sessions" | "choices"> & { records: readonly PlanRecord[] }): HistoryEntry[] {
  const inTranscripts = [...sessions.values()].flatMap(entriesOf);
  const transcriptKeys = new Set(inTranscripts.map(entryKey));
  const remembered = records
    .flatMap((record) => rememberedEntries(record, choices))
    .filter((entry) => !transcriptKeys.has(entryKey(entry)));
  return [...remembered, ...inTranscripts, ...trackingEntries(choices)];
}

function lastActivity({ spans, entries }: PlanHistory, { sessions }: PlanSources): number {
  const worked = spans.map(({ session, until }) => Math.min(until, sessions.get(session)?.main.activeAt ?? 0));
  return Math.max(...worked, ...entries.map(({ event }) => event.at));
}

export function derive(
  { id, history: inTranscripts, record }: KnownPlan,
  sources: PlanSources,
): DerivedPlan & { record: PlanRecord; work: PlanWork[] } {
  const { cwd } = inTranscripts.entries.at(-1) ?? inTranscripts.entries[0];
  const { follows, ...known } = lastKnownText(inTranscripts, record, sources.now);
  const { text, at: dated, onDisk, problem } = textOf(inTranscripts, known, sources);
  // A file that is dated in the future would outrank all that the transcripts say until then.
  const at = isInFuture(dated, sources.now) ? lastActivity(inTranscripts, sources) : dated;
  const parsed = sources.parse(text);
  const knownSteps = record?.steps ?? (record ? identify(sources.parse(record.latest.text).steps, []) : []);
  const identified = identify(parsed.steps, knownSteps);
  const steps = knownAfter(identified, knownSteps);
  const statusChanges = withNewStatusChanges(record?.statusChanges ?? [], identified, at);
  const { log, ...progress } = progressOf(
    {
      id,
      cwd,
      history: { ...inTranscripts, spans: workingSpans(inTranscripts) },
      text,
      parsed,
      identified,
      statusChanges,
    },
    sources,
  );
  const history = { ...inTranscripts, spans: withoutUnrelatedSpans(inTranscripts.spans, log) };
  const linked = linkedPulls(
    history,
    { pulls: record?.pulls ?? [], steps, statusChanges },
    progress.inferred ? log : null,
    sources,
  );
  const pauses = pausesOf(history.spans, record, sources);
  const activeAt = Math.max(at, lastActivity(history, sources), record?.activeAt ?? 0);
  const plan: TrackedPlan = {
    id,
    path: history.path,
    cwd,
    title: parsed.title || baseName(history.path ?? "Untitled plan"),
    text,
    onDisk,
    byHand: isByHand(history.entries),
    stage: history.stage,
    presentations: presentationsOf(history.entries).map(({ text: _, ...presentation }) => presentation),
    ...progress,
    verification: verificationOf(id, parsed, log.work, cwd),
    pauses,
    sessions: [...new Set(inTranscripts.spans.map(({ session }) => session))],
    pulls: planPulls({ id, cwd, parsed, steps: identified, linked }, sources),
    changedAt: at,
    activeAt,
    problem: problem ?? (parsed.refusal && `The plan was not read: ${parsed.refusal}.`),
  };
  return {
    plan,
    spans: history.spans,
    served: Object.fromEntries(log.evidence.map(({ work, step }) => [workKey(work), step.step.line])),
    work: thinned([...log.work]),
    record: {
      id,
      entries: history.entries,
      latest: { text, at, follows },
      ...(!onDisk && text !== "" && { onlyCopy: true }),
      activeAt: activeAt - (activeAt % ACTIVITY_GRAIN),
      finished: plan.finished,
      pulls: linked,
      steps,
      statusChanges,
      pauses,
    },
  };
}

/** All that `derive` depends on, but for the remotes and the stored work. While it stays the same, so does the plan. */
export function inputsOf({ id, history, record }: KnownPlan, { sessions, choices, readFile }: PlanSources): unknown {
  const spans = history.spans.map((span) => {
    const session = sessions.get(span.session);
    return [span, session?.revision, session?.registration?.activity, session && cwdOf(session)];
  });
  const chosen = choices.filter((choice) => (choice.kind === "correct" ? choice.plan === id : "url" in choice));
  const kept = record && [record.latest.at, record.activeAt, record.pulls.length, record.statusChanges.length];
  const { path, stage, replanning, superseded, latest, entries } = history;
  const inTranscripts = [stage, replanning, superseded, latest.at, entries.length, isByHand(entries), spans];
  return [path, path && readFile(path), inTranscripts, kept, chosen];
}

export function knownPlans(sources: PlanSources): KnownPlan[] {
  const records = sources.records();
  const byFirstEntry = new Map(records.map((record) => [record.entries[0]?.event.key, record]));
  const forgotten = choicesOf(sources.choices, "forget");
  const replay = (entries: readonly HistoryEntry[]): KnownPlan[] => {
    const unclaimed = new Map(byFirstEntry);
    return historiesOf(entries, {
      titlesOf: sources.titles,
      isSameRepository: (folder, other) => isSameRepository(folder, other, sources.repositories),
      keptText: (key) => byFirstEntry.get(key)?.latest.text,
    }).map((history) => {
      const record = history.entries.map(({ event }) => unclaimed.get(event.key)).find(Boolean);
      unclaimed.delete(record?.entries[0]?.event.key);
      return { id: record?.id ?? history.entries[0].event.key, history, record };
    });
  };
  const entries = allEntries({ ...sources, records });
  const plans = replay(entries);
  const next = plans.flatMap(({ history, record }) => nextPlanEntry(history, record, sources));
  return (next.length === 0 ? plans : replay([...entries, ...next])).filter(
    ({ history, record }) => !isForgotten(history.entries, forgotten) && !isLeftOver(history, record),
  );
}
