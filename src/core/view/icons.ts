import type { StepStatus } from "../plan/plan";
import { STATUSES } from "../plan/statuses";
import type { SessionState } from "../progress/summary";
import type { EvidenceItem, TrackedStep } from "../progress/tracked";
import { type NeedName, needLabel } from "../pulls/state";
import type { Wait } from "../queue/waits";
import type { Verdict } from "../receipt/verdict";
import type { HandoffItem } from "../session/handoff";
import type { Icon, Tone } from "./viewModel";

export const icon = (name: string, tone: Tone, meaning: string): Icon => ({ name, tone, meaning });

export const STEP_ICONS: Record<StepStatus, Icon> = {
  pending: icon("circle-large-outline", "muted", STATUSES.pending.label),
  active: icon("play-circle", "busy", STATUSES.active.label),
  done: icon("pass-filled", "good", STATUSES.done.label),
  blocked: icon("warning", "attention", STATUSES.blocked.label),
  skipped: icon("circle-slash", "muted", STATUSES.skipped.label),
};

/** A guess is drawn hollow. */
export function stepIcon({ status, basis }: Pick<TrackedStep, "status" | "basis">): Icon {
  const { name, tone, meaning } = STEP_ICONS[status];
  if (basis !== "guessed") return STEP_ICONS[status];
  return icon(status === "done" ? "pass" : name, tone, `probably ${meaning}`);
}

const VERDICT_ICONS: Record<Verdict["name"], [name: string, tone: Tone]> = {
  failing: ["error", "bad"],
  look: ["warning", "attention"],
  unchecked: ["circle-large-outline", "attention"],
  checked: ["pass", "good"],
};

export const verdictIcon = ({ name }: Verdict): Icon => icon(...VERDICT_ICONS[name], name);

export const EVIDENCE_ICONS: Record<EvidenceItem["kind"], Icon> = {
  edit: icon("edit", "muted", "edit"),
  task: icon("tasklist", "muted", "task"),
  words: icon("comment", "muted", "the agent's words"),
  command: icon("terminal", "muted", "command"),
  commit: icon("git-commit", "muted", "commit"),
  pull: icon("git-pull-request", "muted", "pull request"),
};

export const WAIT_ICONS: Record<Wait["kind"], Icon> = {
  question: icon("question", "attention", "question"),
  approval: icon("checklist", "attention", "plan approval"),
  permission: icon("shield", "attention", "permission"),
  error: icon("error", "bad", "error"),
  handoff: icon("bell-dot", "attention", "note"),
  step: icon("warning", "attention", "blocked step"),
  pull: icon("git-pull-request", "attention", "pull request"),
  prose: icon("comment", "muted", "probably waiting"),
};

/** An ask that Claude Code recorded is as sure as a question. */
export const iconOfWait = ({ kind, certainty }: Wait): Icon =>
  WAIT_ICONS[kind === "prose" && certainty !== "guessed" ? "question" : kind];

export const ITEM_ICONS: Record<HandoffItem["kind"], Icon> = {
  decision: icon("question", "attention", "decision"),
  action: icon("arrow-right", "attention", "action"),
  answer: icon("comment", "attention", "answer"),
};

export const SESSION_ICONS: Record<SessionState, Icon> = {
  working: icon("sync", "busy", "working"),
  waiting: icon("bell-dot", "attention", "waiting"),
  idle: icon("terminal", "muted", "idle"),
  ended: icon("history", "muted", "ended"),
};

export const STALL_ICONS: Record<"silent" | "suspended", Icon> = {
  silent: icon("watch", "attention", "silent"),
  suspended: icon("debug-pause", "attention", "suspended"),
};

const NEED_ICONS: Record<NeedName, [name: string, tone: Tone]> = {
  merged: ["git-merge", "muted"],
  closed: ["git-pull-request-closed", "muted"],
  merging: ["git-merge", "busy"],
  conflicts: ["warning", "bad"],
  "ci failed": ["error", "bad"],
  "changes requested": ["request-changes", "bad"],
  "open threads": ["comment-discussion", "attention"],
  behind: ["arrow-down", "attention"],
  "ci needs a go": ["play", "attention"],
  "ci running": ["sync", "busy"],
  draft: ["git-pull-request-draft", "muted"],
  "your review": ["eye", "attention"],
  "awaiting review": ["eye", "muted"],
  "needs a reviewer": ["person-add", "attention"],
  "waits on": ["layers", "muted"],
  checking: ["sync", "muted"],
  blocked: ["lock", "attention"],
  "auto-merge set": ["git-merge", "busy"],
  "ready to merge": ["git-merge", "good"],
  open: ["git-pull-request", "muted"],
};

export const needIcon = (need: NeedName): Icon => icon(...NEED_ICONS[need], needLabel(need));
