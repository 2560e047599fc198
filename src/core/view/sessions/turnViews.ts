// A session's turns for its page: from its work while the transcript exists, and from its trail after that.

import { baseName } from "../../base/paths";
import { lineExcerpt } from "../../base/secrets";
import { plural, shortSha } from "../../base/text";
import type { ChangedFile } from "../../changes/changedFiles";
import type { Outcome } from "../../checks/check";
import type { Trail, TrailTurn } from "../../history/trail";
import { byTurn, type Conversation, turnsIn } from "../../history/turns";
import { ownWordsOf } from "../../language/promptTitle";
import { parsePullUrl } from "../../pulls/reference";
import { type CheckRun, latestRuns, unresolvedFailures } from "../../receipt/runs";
import { kindsText } from "../../receipt/verdict";
import { type LineCount, totalOf } from "../../session/edit";
import type { SessionWork } from "../../session/work";
import type { PlanEvent } from "../../session/workLog";
import { pullLink } from "../links";
import type { Fact, SessionView, TurnView } from "../sessionPage";
import type { Tone } from "../viewModel";

const TURNS_AT_ONCE = 120;
const MOST_FILES = 12;
const LONGEST_HINT = 300;

const OUTCOME_WORDS: Record<Outcome, [string, Tone]> = {
  passed: ["passed", "good"],
  failed: ["failed", "bad"],
  unknown: ["ran", "muted"],
};

/** A text is read only if its turn is wanted. */
interface TurnSources extends Conversation<() => string> {
  session: string;
  planEvents: readonly PlanEvent[];
  filesOf(turn: readonly SessionWork[]): ChangedFile[];
}

function planFacts(events: readonly PlanEvent[], all: readonly PlanEvent[]): Fact[] {
  return events.flatMap((event): Fact[] => {
    if (event.kind === "continued") return [{ label: "Plan continued", intent: null }];
    if (event.kind !== "presented") return [];
    const { verdict, path, at } = event;
    const intent: Fact["intent"] = { kind: "openText", text: { kind: "plan", key: event.key } };
    const hint = path === null ? undefined : baseName(path);
    if (verdict.kind === "pending") return [{ label: "Plan presented", intent, hint }];
    if (verdict.kind === "rejected")
      return [
        {
          label: "Plan sent back",
          intent,
          hint: verdict.feedback ? lineExcerpt(verdict.feedback, LONGEST_HINT) : hint,
        },
      ];
    if (verdict.kind !== "approved") return [];
    const earlier = all.flatMap((one) => (one.kind === "presented" && one.at < at ? one.verdict.kind : []));
    const revisions = earlier.slice(earlier.lastIndexOf("approved") + 1).filter((kind) => kind === "rejected").length;
    return [
      {
        label: "Plan approved",
        intent,
        hint,
        ...(revisions > 0 && { note: `after ${plural(revisions, "revision")}` }),
      },
    ];
  });
}

function linesOf(files: readonly LineCount[]): Pick<Fact, "lines"> {
  const lines = totalOf(files);
  return lines.added + lines.removed > 0 ? { lines } : {};
}

/** A file's name, with as many of its folders as tell it from the others. */
function nameAmong(path: string, all: readonly { path: string }[]): string {
  const endOf = (one: string, length: number): string => one.split(/[\\/]/).slice(-length).join("/");
  const isShared = (length: number): boolean =>
    all.some((other) => other.path !== path && endOf(other.path, length) === endOf(path, length));
  return endOf(path, [1, 2].find((length) => !isShared(length)) ?? 3);
}

/** Gives the fact that sums up a turn's files, and one for each of the first if there are several. */
function fileFacts(
  changed: readonly (LineCount & Pick<ChangedFile, "path"> & Partial<Pick<ChangedFile, "status">>)[],
  open: (path: string | null) => Fact["intent"],
): [Fact[], Fact[]] {
  const first = changed.slice(0, MOST_FILES);
  const files = first.map(
    (file): Fact => ({
      label: nameAmong(file.path, first),
      hint: file.path,
      intent: open(file.path),
      ...(file.status === "renamed" && { note: "moved" }),
      ...linesOf([file]),
    }),
  );
  if (changed.length < 2) return [files, []];
  const more =
    changed.length > MOST_FILES ? [{ label: `${changed.length - MOST_FILES} more`, intent: open(null) }] : [];
  return [[{ label: plural(changed.length, "file"), intent: open(null), ...linesOf(changed) }], [...files, ...more]];
}

function checkFact({ kinds, outcome, command, session, call }: CheckRun): Fact {
  const [word, tone] = OUTCOME_WORDS[outcome];
  const label = `${kindsText(kinds).toLowerCase()} ${word}`;
  return { label, tone, hint: lineExcerpt(command, LONGEST_HINT), intent: { kind: "openOutput", session, call } };
}

/** Gives each failure that still stood when the turn ended, and of the other runs the last of each kind. */
function checkFacts(runs: readonly CheckRun[]): Fact[] {
  const [latest, failed] = [latestRuns(runs), new Set(unresolvedFailures(runs))];
  const others = latest
    .filter(({ outcome }) => outcome !== "failed")
    .sort((a, b) => a.at - b.at)
    .map(checkFact);
  const lastOfEach = new Map(others.map((fact) => [fact.label, fact]));
  return [...lastOfEach.values(), ...latest.filter((run) => failed.has(run)).map(checkFact)];
}

const commitFact = ({ sha, subject }: { sha: string | null; subject: string }): Fact => ({
  label: sha ? shortSha(sha) : "Committed:",
  note: lineExcerpt(subject, LONGEST_HINT),
  intent: sha ? { kind: "openText", text: { kind: "commit", sha } } : null,
});

/** A single commit stands among the turn's facts, and several get a line each. */
function commitFacts(commits: readonly Parameters<typeof commitFact>[0][]): [Fact[], Fact[]] {
  const facts = commits.map(commitFact);
  return facts.length < 2 ? [facts, []] : [[], facts];
}

const pullFacts = (urls: readonly string[]): Fact[] =>
  urls.flatMap((url) => parsePullUrl(url) ?? []).map((pull) => ({ ...pullLink(pull), hint: pull.url }));

/** In a prompt that is all tagged blocks, the general instructions come first and the request last. */
function lastBlockOf(prompt: string): string {
  const end = prompt.lastIndexOf("</");
  const opening = prompt.slice(end).replace("/", "");
  return prompt.slice(prompt.lastIndexOf(opening, end) + opening.length, end).trim() || prompt;
}

function promptView(prompts: readonly string[]): Pick<TurnView, "prompt" | "ownWords"> {
  const [prompt, ownWords] = [
    prompts.join("\n\n"),
    prompts.map((one) => ownWordsOf(one) || lastBlockOf(one)).join("\n\n"),
  ];
  return { prompt, ownWords: ownWords === prompt ? undefined : ownWords };
}

/** Gives the turns around the one numbered `near`, which for a short session are all. */
export function turnViewsOf(sources: TurnSources, near: number): Pick<SessionView, "from" | "turns"> {
  const { session, planEvents } = sources;
  const all = turnsIn(sources);
  const starts = all.map(({ at }) => at);
  const plans = byTurn(starts, planEvents);
  const first = Math.max(0, Math.min(near - TURNS_AT_ONCE / 2, all.length - TURNS_AT_ONCE));
  const turns = all.map(({ number, at, prompts, lastWords, ...turn }, index): TurnView | null => {
    if (index < first || index >= first + TURNS_AT_ONCE) return null;
    const query = { subject: { kind: "session", id: session }, span: { kind: "turn", number } } as const;
    const [changes, files] = fileFacts(sources.filesOf(turn.work), (path) => ({ kind: "openDiff", query, path }));
    const [commit, commits] = commitFacts(turn.commits);
    const facts = [
      ...planFacts(plans[index] ?? [], planEvents),
      ...changes,
      ...checkFacts(turn.runs),
      ...commit,
      ...pullFacts(turn.pulls),
    ];
    const asked = promptView(prompts.map((read) => read()));
    return { number, at, ...asked, lastWords: lastWords?.text() ?? "", facts, files, commits };
  });
  return { from: starts[0] ?? 0, turns };
}

function keptTurnView({ number, at, prompt, lastWords, step, checks, ...turn }: TrailTurn): TurnView {
  const [changes, files] = fileFacts(turn.files, () => null);
  const [commit, commits] = commitFacts(turn.commits);
  const facts = [
    ...(step === null ? [] : [{ label: step, intent: null }]),
    ...changes,
    ...(checks === null ? [] : [{ label: `checks ${checks}`, tone: OUTCOME_WORDS[checks][1], intent: null }]),
    ...commit,
    ...pullFacts(turn.pulls),
  ];
  return { number, at, ...promptView([prompt]), lastWords, facts, files, commits };
}

/** The page of a session whose transcript is gone. */
export const keptSessionView = ({
  session,
  title,
  repository,
  cwd,
  branches,
  from,
  to,
  turns,
}: Trail): SessionView => ({
  session,
  title,
  places: [baseName(repository ?? cwd), ...branches],
  from,
  to,
  resume: null,
  notice: "The transcript is gone, so prompts and replies are cut short, and only commits and pull requests open.",
  turns: turns.map(keptTurnView),
});
