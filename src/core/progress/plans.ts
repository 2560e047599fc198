import { baseName } from "../base/paths";
import { HOUR } from "../base/time";
import { parsePlanOnce } from "../plan/parse";
import { type StepsServed, workKey } from "../receipt/span";
import type { RepositoryLookup } from "../session/pullActions";
import { isSameRepository } from "../session/pullActions";
import type { Session } from "../session/session";
import { cwdOf } from "../session/session";
import type { SessionWork } from "../session/work";
import type { Choice } from "./choice";
import { choicesOf, trackingEntries } from "./choice";
import type { Digest } from "./digest";
import { withoutUnrelatedSpans } from "./evidence/log";
import { historiesOf, type PlanHistory, type SessionSpan } from "./history";
import { forStore, pausesOf, withLaterWork, workingSpans } from "./planWork";
import { presentationsOf } from "./presentations";
import { progressOf } from "./progress";
import { linkedPulls, planPulls } from "./pulls";
import type { HistoryEntry, PlanRecord } from "./record";
import { isByHand, isForgotten } from "./retention";
import type { PlanSources } from "./sources";
import { withNewStatusChanges } from "./statusChanges";
import { identify, knownAfter } from "./stepIdentity";
import { isInFuture, isLeftOver, lastKnownText, nextPlanEntry, rememberedEntries, textOf } from "./text";
import type { TrackedPlan } from "./tracked";
import { verificationOf } from "./verification/verification";

export interface DerivedPlan {
  plan: TrackedPlan;
  spans: SessionSpan[];
  served: StepsServed;
}

interface KnownPlan {
  id: string;
  history: PlanHistory;
  record: PlanRecord | undefined;
}

/** A record's `activeAt` would move with every line of a transcript, and is only needed to the hour. */
const ACTIVITY_GRAIN = HOUR;

const entryKey = ({ session, event }: HistoryEntry): string => `${session} ${event.kind} ${event.key}`;

export const entriesOf = (session: Session, { planEvents }: Digest): HistoryEntry[] =>
  planEvents.map((event) => ({ session: session.id, planName: session.header.planName, cwd: cwdOf(session), event }));

/** All that tells which plans exist. */
interface Past {
  /** The plan events in the transcripts. */
  entries: readonly HistoryEntry[];
  records: readonly PlanRecord[];
  choices: readonly Choice[];
}

function allEntries({ entries: inTranscripts, records, choices }: Past): HistoryEntry[] {
  const transcriptKeys = new Set(inTranscripts.map(entryKey));
  const remembered = records
    .flatMap((record) => rememberedEntries(record, choices))
    .filter((entry) => !transcriptKeys.has(entryKey(entry)));
  return [...remembered, ...inTranscripts, ...trackingEntries(choices)];
}

function lastActivity({ spans, entries }: PlanHistory, sources: PlanSources): number {
  const worked = spans.map(({ session, until }) => Math.min(until, sources.session(session)?.activeAt ?? 0));
  return Math.max(...worked, ...entries.map(({ event }) => event.at));
}

export function derive(
  id: string,
  inTranscripts: PlanHistory,
  sources: PlanSources,
): DerivedPlan & { record: PlanRecord; work: SessionWork[] } {
  const record = sources.record(id);
  const { cwd } = inTranscripts.entries.at(-1) ?? inTranscripts.entries[0];
  const { follows, ...known } = lastKnownText(inTranscripts, record);
  const { text, at: dated, onDisk, problem } = textOf(inTranscripts, known, sources);
  // A file that is dated in the future would outrank all that the transcripts say until then.
  const at = isInFuture(dated, sources.now) ? lastActivity(inTranscripts, sources) : dated;
  const parsed = parsePlanOnce(text);
  const knownSteps = record?.steps ?? [];
  const identified = identify(parsed.steps, knownSteps);
  const steps = knownAfter(identified, knownSteps);
  const statusChanges = withNewStatusChanges(record?.statusChanges ?? [], identified, at);
  const { log, ...progress } = progressOf(
    {
      id,
      cwd,
      history: { ...inTranscripts, spans: workingSpans(inTranscripts, sources) },
      text,
      parsed,
      identified,
      statusChanges,
    },
    sources,
  );
  const history = { ...inTranscripts, spans: withoutUnrelatedSpans(inTranscripts.spans, log) };
  const linked = linkedPulls(
    id,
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
    verification: verificationOf(id, parsed, () => withLaterWork(log.work, sources), cwd),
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
    work: log.work.map(forStore),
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

/** The plans that exist by id, the oldest first. */
export function knownPlans(
  past: Past,
  sources: PlanSources & { repositories: RepositoryLookup },
): Map<string, PlanHistory> {
  const { records, choices } = past;
  const byFirstEntry = new Map(records.map((record) => [record.entries[0]?.event.key, record]));
  const forgotten = choicesOf(choices, "forget");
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
  const entries = allEntries(past);
  const plans = replay(entries);
  const next = plans.flatMap(({ history, record }) => nextPlanEntry(history, record, sources));
  const known = (next.length === 0 ? plans : replay([...entries, ...next])).filter(
    ({ history, record }) => !isForgotten(history.entries, forgotten) && !isLeftOver(history, record),
  );
  return new Map(known.map(({ id, history }) => [id, history]));
}
