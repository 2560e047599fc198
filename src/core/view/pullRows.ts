import { isOver, type Move, type PullState } from "../pulls/state";
import { oneLine } from "../text";
import { icon, needIcon } from "./icons";
import { isWebUrl, link, pullLink } from "./links";
import type { Action, PanelView, Phrase, PullRow } from "./panel";

const MOVES: Record<Move, { rank: number; words: string | null }> = {
  you: { rank: 0, words: "your move" },
  agent: { rank: 1, words: "agent's move" },
  others: { rank: 2, words: "others' move" },
  none: { rank: 3, words: null },
};

const joined = (parts: readonly Phrase[], separator: string): Phrase =>
  parts.filter((part) => part.length > 0).flatMap((part, index) => (index === 0 ? part : [separator, ...part]));

function remedy({ pull, trouble }: PullState): Action[] {
  if (trouble?.cause === "signed-out") return [{ label: "Sign in", intent: { kind: "signIn", host: pull.host } }];
  if (trouble?.cause === "not-allowed")
    return [{ label: "Allow", intent: { kind: "openSettings", setting: "waypoint.hosts" } }];
  return [];
}

function pullRow(state: PullState): PullRow {
  const { pull, seen, trouble } = state;
  const common = { link: pullLink(pull), actions: remedy(state) };
  const cause = trouble?.cause.replace("-", " ");
  if (seen === null) {
    const need = cause ?? "not polled yet";
    return {
      ...common,
      title: pull.repository,
      icon: icon("git-pull-request", "muted", need),
      need,
      detail: [],
      staleSince: null,
    };
  }
  const details = seen.need.details.map(({ text, url }) => [
    url !== null && isWebUrl(url) ? link(oneLine(text), url) : oneLine(text),
  ]);
  const remarks = [MOVES[seen.need.move].words, cause].flatMap((words) => (words ? [[words]] : []));
  return {
    ...common,
    title: oneLine(seen.title),
    icon: needIcon(seen.need.name),
    need: seen.need.name,
    detail: joined([joined(details, ", "), ...remarks], " · "),
    staleSince: trouble === null ? null : seen.at,
  };
}

/** The open pull requests, those that need the user first. */
export function pullRows(states: readonly PullState[]): PanelView["pulls"] {
  const rank = ({ seen }: PullState): number => MOVES[seen?.need.move ?? "none"].rank;
  const open = states
    .filter((state) => !isOver(state))
    .sort((a, b) => rank(a) - rank(b) || a.pull.number - b.pull.number);
  const times = open.flatMap(({ seen }) => seen?.at ?? []);
  return { rows: open.map(pullRow), polledAt: times.length === 0 ? null : Math.max(...times) };
}

/** A row's own button covers signing in and allowing a host. Every other failure gets a line that names its cause. */
export const pollProblems = (states: readonly PullState[]): string[] => [
  ...new Set(
    states.flatMap((state) =>
      state.trouble && remedy(state).length === 0 && !isOver(state) ? [oneLine(state.trouble.message)] : [],
    ),
  ),
];
