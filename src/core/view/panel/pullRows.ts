import { isWebUrl, oneLine } from "../../base/text";
import { problemLabel, signInMayHelp } from "../../pulls/pollFailure";
import type { PullRef } from "../../pulls/reference";
import { instructionFor, isOver, type Move, needLabel, type PollProblem, type PullState } from "../../pulls/state";
import type { Snapshot } from "../../queue/snapshot";
import { ownerOf } from "../../queue/waits";
import { icon, needIcon } from "../icons";
import { link, pullLink } from "../links";
import type { Action, PanelView, Phrase, PullRow } from "../viewModel";

/** The button of a pull request whose next move is the agent's. */
function sendToAgent({ pull, seen }: PullState, snapshot: Snapshot): Action[] {
  const text = seen && instructionFor(seen.need, pull);
  const owner = text && ownerOf(pull, snapshot).session;
  if (!text || !owner) return [];
  const { id: session, registration } = owner;
  const hint = oneLine(owner.title);
  return [
    registration
      ? { label: "Send to agent", hint, intent: { kind: "paste", session, text } }
      : { label: "Resume", hint, intent: { kind: "resume", session } },
  ];
}

const MOVES: Record<Move, { rank: number; words: string | null }> = {
  you: { rank: 0, words: "your move" },
  agent: { rank: 1, words: "agent's move" },
  others: { rank: 2, words: "others' move" },
  none: { rank: 3, words: null },
};

const MOST_OFFERS = 3;

const joined = (parts: readonly Phrase[], separator: string): Phrase =>
  parts.filter((part) => part.length > 0).flatMap((part, index) => (index === 0 ? part : [separator, ...part]));

function remedy({ pull, problem }: PullState): Action[] {
  if (problem && signInMayHelp(problem)) return [{ label: "Sign in", intent: { kind: "signIn", host: pull.host } }];
  if (problem?.cause === "not-allowed") return [{ label: "Allow", intent: { kind: "allowHost", url: pull.url } }];
  return [];
}

const toolsFor = ({ url }: PullRef): PullRow["tools"] => [
  { icon: "copy", label: "Copy link", intent: { kind: "copyLink", url } },
  { icon: "close", label: "Stop tracking", intent: { kind: "untrackPull", url } },
];

function pullRow(state: PullState, snapshot: Snapshot): PullRow {
  const { pull, seen, problem } = state;
  const common = {
    link: pullLink(pull),
    actions: [...remedy(state), ...sendToAgent(state, snapshot)],
    tools: toolsFor(pull),
    over: isOver(state),
    resumesAt: state.resumesAt ?? null,
  };
  const cause = problem && problemLabel(problem);
  if (seen === null) {
    const need = cause ?? "not polled yet";
    return {
      ...common,
      title: pull.repository,
      icon: icon("git-pull-request", "muted", need),
      need,
      detail: [],
      cause: "",
      staleSince: null,
    };
  }
  const details = seen.need.details.map(({ text, url }) => [
    url !== null && isWebUrl(url) ? link(oneLine(text), url) : oneLine(text),
  ]);
  const remarks = [MOVES[seen.need.move].words, cause].flatMap((words) => (words ? [[words]] : []));
  const stack = seen.parent && seen.need.name !== "waits on" ? ["on ", pullLink(seen.parent)] : [];
  return {
    ...common,
    title: oneLine(seen.title),
    icon: needIcon(seen.need.name),
    need: needLabel(seen.need.name),
    detail: joined([joined(details, ", "), ...remarks, stack], " · "),
    cause: cause ?? seen.need.details.map(({ text }) => oneLine(text)).join(", "),
    staleSince: problem === null ? null : seen.at,
  };
}

function captionOf(states: readonly PullState[]): string {
  const kinds = states.map((state) =>
    state.seen === null ? "unknown" : isOver(state) ? state.seen.need.name : "open",
  );
  return ["open", "merged", "closed", "unknown"]
    .map((kind) => ({ kind, count: kinds.filter((one) => one === kind).length }))
    .flatMap(({ kind, count }) => (count > 0 ? `${count} ${kind}` : []))
    .join(", ");
}

/** Pull requests that need the user come first, merged and closed ones last. */
export function pullRows(states: readonly PullState[], snapshot: Snapshot): PanelView["pulls"] {
  const rank = ({ seen }: PullState): number => MOVES[seen?.need.move ?? "none"].rank;
  const sorted = states.toSorted(
    (a, b) => Number(isOver(a)) - Number(isOver(b)) || rank(a) - rank(b) || a.pull.number - b.pull.number,
  );
  const times = states.flatMap((state) => (state.seen && !isOver(state) ? state.seen.at : []));
  return {
    rows: sorted.map((state) => pullRow(state, snapshot)),
    caption: captionOf(states),
    polledAt: times.length === 0 ? null : Math.max(...times),
  };
}

/** The row and its button say all that there is to say of these. */
const PLAIN_CAUSES: readonly PollProblem["cause"][] = ["signed-out", "not-allowed"];

export const pollProblems = (states: readonly PullState[]): string[] => [
  ...new Set(
    states.flatMap(({ problem }) => (problem && !PLAIN_CAUSES.includes(problem.cause) ? oneLine(problem.message) : [])),
  ),
];

export function offerRows(offered: readonly PullRef[]): PanelView["offers"] {
  return offered.slice(0, MOST_OFFERS).map((pull) => ({
    link: pullLink(pull),
    repository: pull.repository,
    actions: [
      { label: "Track", intent: { kind: "trackPull", url: pull.url } },
      { label: "Hide", intent: { kind: "untrackPull", url: pull.url } },
    ],
  }));
}
