// Replays what sessions did, in order of time, to tell which plans exist and who works on each.
import { withoutWorktree } from "../base/fileKinds";
import { baseName, pathKey, relativeTo, resolveFrom } from "../base/paths";
import { isSameText } from "../base/secrets";
import type { PlanEvent } from "../session/workLog";
import type { HistoryEntry } from "./record";
import { isCopy, isRevision, type PlanTitles } from "./revision";

export type Stage = "draft" | "approved" | "unknown";

/** A stretch of a session that belongs to a plan. */
export interface SessionSpan {
  session: string;
  from: number;
  until: number;
}

/** The `until` of a span that has not ended. Infinity would not survive JSON. */
export const OPEN = Number.MAX_SAFE_INTEGER;

export const covers = ({ from, until }: SessionSpan, at: number): boolean => from <= at && at < until;

export interface PlanHistory {
  /** The entries that made it, which are all that its record has to keep. The first one's key becomes its id. */
  entries: [HistoryEntry, ...HistoryEntry[]];
  path: string | null;
  stage: Stage;
  latest: { text: string; at: number };
  /** The texts that the transcripts give, in order. */
  texts: PlanHistory["latest"][];
  /** Plan mode was entered again or the draft was dismissed, so what is written next may be another plan. */
  replanning: boolean;
  /** Its file now belongs to a later plan. */
  superseded: boolean;
  spans: SessionSpan[];
}

type Of<Kind extends PlanEvent["kind"]> = Extract<PlanEvent, { kind: Kind }>;

/** Whether what the plan's file holds now may be another plan, so that the plan keeps its last text. */
export const isFrozen = (history: PlanHistory): boolean =>
  history.superseded || (history.replanning && history.stage === "approved");

/** A draft is in hand while it is being written in plan mode, and may be rewritten at will. */
export const isDraftInHand = ({ stage, replanning, entries }: PlanHistory): boolean =>
  stage === "unknown" ? entries[0].event.kind === "edited" : stage === "draft" && !replanning;

/** Whether `path` may be another worktree's copy of `file`: it ends in the same path from the session's folder. */
const mayBeCopyOf = (path: string, file: string, cwd: string): boolean =>
  pathKey(path).endsWith(`/${withoutWorktree(relativeTo(pathKey(cwd), pathKey(file)))}`);

/** What a replay has to ask. */
interface Lookups {
  titlesOf(text: string): PlanTitles;
  isSameRepository(folder: string, other: string): boolean;
  /** The text in the record of the plan that the event with this key began. */
  keptText(key: string): string | undefined;
}

class HistoryBuilder {
  readonly histories: PlanHistory[] = [];
  private readonly byPath = new Map<string, PlanHistory>();
  private readonly byPlanName = new Map<string, PlanHistory>();
  private readonly bySession = new Map<string | null, PlanHistory>();
  private readonly joined = new Set<string>();
  private readonly byKey = new Map<string, PlanHistory>();

  constructor(private readonly lookups: Lookups) {}

  add(entry: HistoryEntry): void {
    const { event } = entry;
    // A fork repeats its parent's plan events, which happened only once.
    const repeated = event.kind === "tracked" ? undefined : this.byKey.get(`${event.kind} ${event.key}`);
    const history = repeated ?? this.apply(entry);
    if (history === undefined) return;
    this.byKey.set(`${event.kind} ${event.key}`, history);
    if (history.texts.at(-1) !== history.latest) history.texts.push(history.latest);
    const joined = this.join(history, entry);
    const defining = !repeated && event.kind !== "edited" && event.kind !== "mentioned" && event.kind !== "reminded";
    if ((joined || defining || event.kind === "carriedOut") && !history.entries.includes(entry))
      history.entries.push(entry);
  }

  private apply(entry: HistoryEntry): PlanHistory | undefined {
    const { event } = entry;
    switch (event.kind) {
      case "planning":
        return this.planning(entry, event);
      case "edited":
        return this.edited(entry, event);
      case "presented":
        return this.presented(entry, event);
      case "continued":
        return this.continued(entry, event);
      case "carriedOut":
        return this.carriedOut(entry, event);
      case "reminded":
        return this.byPath.get(pathKey(event.path)) ?? this.begin(entry, event.path, event.text ?? "");
      case "tracked":
        return this.byPath.get(pathKey(event.path)) ?? this.begin(entry, event.path, "");
      case "mentioned":
        return this.mentioned(entry, event);
    }
  }

  private planning({ session, planName }: HistoryEntry, { on }: Of<"planning">): PlanHistory | undefined {
    const history = this.bySession.get(session);
    // A fork, or a session that merely joined the plan, plans in a file of its own.
    if (
      history === undefined ||
      (planName !== null && history.path !== null && baseName(history.path) !== `${planName}.md`)
    )
      return undefined;
    // Leaving plan mode says nothing of a draft: only its next presentation tells whether it was replaced.
    if (on || history.stage === "approved") history.replanning = on;
    return history;
  }

  private edited(entry: HistoryEntry, { path, text, draft, at }: Of<"edited">): PlanHistory | undefined {
    const known = this.byPath.get(pathKey(path));
    const own = this.bySession.get(entry.session);
    const learntPath = !known && text !== null && !draft && own?.path === null ? own : undefined;
    const history = known ?? learntPath ?? (draft ? this.begin(entry, path, "") : undefined);
    if (history === undefined) return undefined;
    if (learntPath) history.entries.push(entry);
    this.place(history, path);
    if (text !== null && !isFrozen(history) && this.mayHold(history, text)) history.latest = { text, at };
    return history;
  }

  private presented(entry: HistoryEntry, { path, text, verdict, at }: Of<"presented">): PlanHistory | undefined {
    const own = this.bySession.get(entry.session);
    const earlier = path === null ? own : (this.byPath.get(pathKey(path)) ?? (own?.path === null ? own : undefined));
    if (verdict.kind === "failed" || (text === "" && earlier === undefined)) return undefined;
    const history = earlier && (text === "" || this.mayHold(earlier, text)) ? earlier : this.begin(entry, path, text);
    this.place(history, path);
    this.settle(history, entry, verdict.kind === "approved" ? "approved" : "draft", { text, at });
    // Feedback asks for a revision. After Esc, another plan may as well follow.
    history.replanning = verdict.kind === "rejected" && (verdict.feedback === null || verdict.afterEsc === true);
    return history;
  }

  private continued(entry: HistoryEntry, { text, from, at }: Of<"continued">): PlanHistory {
    const earlier = (from !== null && this.bySession.get(from)) || this.byPlanName.get(entry.planName ?? "");
    const history = earlier && this.mayHold(earlier, text) ? earlier : this.begin(entry, earlier?.path ?? null, text);
    return this.settle(history, entry, "approved", { text, at });
  }

  private carriedOut(entry: HistoryEntry, { key, path, text, at }: Of<"carriedOut">): PlanHistory {
    const known = this.byPath.get(pathKey(path)) ?? this.planCopiedBy(entry, path, text);
    if (known === undefined) return this.begin(entry, path, text);
    this.place(known, path);
    const { titlesOf, keptText } = this.lookups;
    // A plan that is only tracked by hand has its text in its record alone.
    const held = known.latest.text || keptText(known.entries[0].event.key);
    if (!held && keptText(key) !== undefined) return this.replace(known, entry, path, text);
    if (held && held !== text) {
      const [before, after] = [titlesOf(held), titlesOf(text)];
      // Either session may have read only a part.
      const isSame = isRevision(before, after) || (entry.session !== null && isRevision(after, before));
      if (!isSame) return this.replace(known, entry, path, text);
      if (after.steps.length >= before.steps.length) known.latest = { text, at };
    } else known.latest = { text, at };
    // To have a draft carried out is to approve it.
    if (known.stage === "draft") Object.assign(known, { stage: "approved", replanning: false });
    return known;
  }

  /** The repository's draft, or another worktree's plan, that a file is a copy of. A file that has a record is never a copy. */
  private planCopiedBy({ cwd, event }: HistoryEntry, path: string, text: string): PlanHistory | undefined {
    const { titlesOf, keptText, isSameRepository } = this.lookups;
    if (keptText(event.key) !== undefined) return undefined;
    const isSameFile = (other: string | null, otherCwd: string): boolean =>
      other !== null && (mayBeCopyOf(path, other, otherCwd) || mayBeCopyOf(other, path, cwd));
    return this.histories.findLast(
      ({ stage, superseded, entries, latest, path: other }) =>
        (stage === "draft" || isSameFile(other, entries[0].cwd)) &&
        !superseded &&
        isSameRepository(entries[0].cwd, cwd) &&
        isCopy(titlesOf(latest.text), titlesOf(text)),
    );
  }

  /** Begins the file's next plan, to which its tracking passes. */
  private replace(old: PlanHistory, entry: HistoryEntry, path: string, text: string): PlanHistory {
    const next = this.begin(entry, path, text);
    const { key, at } = entry.event;
    for (const [index, one] of old.entries.entries()) {
      if (one.event.kind !== "tracked" || one.event.stopped) continue;
      old.entries[index] = { ...one, event: { ...one.event, stopped: true } };
      const passed = { ...one, event: { ...one.event, key: `${key} tracked`, at } };
      next.entries.push(passed);
      if (this.bySession.get(one.session) === old) this.join(next, passed);
    }
    for (const span of old.spans.filter(({ until }) => until === OPEN)) {
      span.until = at;
      this.bySession.delete(span.session);
    }
    return next;
  }

  /** A relative path means a plan of the session's own repository. */
  private mentioned({ cwd }: HistoryEntry, { path }: Of<"mentioned">): PlanHistory | undefined {
    const exact = this.byPath.get(pathKey(path)) ?? this.byPath.get(pathKey(resolveFrom(cwd, path)));
    if (exact) return exact;
    const tail = pathKey(path)
      .replaceAll("\\", "/")
      .replace(/^(?:~|\.{1,2})?\//, "")
      .toLowerCase();
    const isOwn = ({ entries }: PlanHistory): boolean =>
      path.startsWith("~") || entries.some((entry) => this.lookups.isSameRepository(entry.cwd, cwd));
    const matches = [...this.byPath].filter(
      ([known, history]) => `/${known.toLowerCase()}`.endsWith(`/${tail}`) && isOwn(history),
    );
    return matches.length === 1 ? matches[0]?.[1] : undefined;
  }

  /** A draft may be rewritten at will. Once approved or left behind, it only takes a text that revises it. */
  private mayHold(history: PlanHistory, text: string): boolean {
    if (isDraftInHand(history) || text === history.latest.text) return true;
    if (history.stage === "unknown" && history.latest.text === "") return true;
    const { titlesOf } = this.lookups;
    return isRevision(titlesOf(history.latest.text), titlesOf(text)) || isSameText(text, history.latest.text);
  }

  private begin(entry: HistoryEntry, path: string | null, text: string): PlanHistory {
    const latest = { text, at: text === "" ? 0 : entry.event.at };
    const history: PlanHistory = {
      entries: [entry],
      path: null,
      stage: "unknown",
      latest,
      texts: [],
      replanning: false,
      superseded: false,
      spans: [],
    };
    this.histories.push(history);
    this.place(history, path);
    return history;
  }

  /** Gives the plan its file, and so supersedes the plan that had it. */
  private place(history: PlanHistory, path: string | null): void {
    if (path === null) return;
    const before = this.byPath.get(pathKey(path));
    if (before !== undefined && before !== history) before.superseded = true;
    history.path = path;
    this.byPath.set(pathKey(path), history);
  }

  /** Records the stage and the text that a presentation left the plan with. */
  private settle(
    history: PlanHistory,
    { planName }: HistoryEntry,
    stage: Stage,
    latest: PlanHistory["latest"],
  ): PlanHistory {
    if (planName !== null) this.byPlanName.set(planName, history);
    return Object.assign(history, { stage, replanning: false }, latest.text === "" ? {} : { latest });
  }

  /** Moves the entry's session from its earlier plan to this one. False if it did not move. */
  private join(history: PlanHistory, { session, event }: HistoryEntry): boolean {
    const before = this.bySession.get(session);
    if (session === null || before === history || event.kind === "planning") return false;
    const open = before?.spans.findLast((span) => span.session === session);
    if (open) open.until = event.at;
    // Tracking by hand counts the work already done.
    const isFirstTracked = event.kind === "tracked" && !this.joined.has(session);
    history.spans.push({ session, from: isFirstTracked ? 0 : event.at, until: OPEN });
    this.joined.add(session);
    this.bySession.set(session, history);
    return true;
  }
}

export function historiesOf(entries: readonly HistoryEntry[], lookups: Lookups): PlanHistory[] {
  const builder = new HistoryBuilder(lookups);
  for (const entry of entries.toSorted((a, b) => a.event.at - b.event.at)) builder.add(entry);
  return builder.histories;
}
