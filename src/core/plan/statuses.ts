import { plainText } from "./inline";

// What the box of a list entry says. Other tools write more kinds of box than a heading's five markers.

/** `[>]` is put off until later. */
const OTHER_BOXES: Record<string, StepStatus> = { "[/]": "active", "[>]": "pending" };
const KIRO_TASK = /^\[.\]\*? \d/;
const KIRO_REQUIREMENTS = /^[_*]+requirements:/im;

/** Takes a leading box off a plain text. `status` is null when there is none. */
export function splitBox(text: string): { status: StepStatus | null; rest: string } {
  const status = OTHER_BOXES[text.slice(0, 3)];
  return status ? { status, rest: text.slice(3).replace(/^ /, "") } : splitMarker(text);
}

/** Kiro numbers its tasks, and ties them to requirements. */
export const areKiroTasks = (entries: readonly { markdown: string }[]): boolean =>
  [KIRO_TASK, KIRO_REQUIREMENTS].every((sign) => entries.some(({ markdown }) => sign.test(markdown)));

/** Null for an entry without a box. To Kiro, `[-]` is in progress. */
export function boxOf(markdown: string, isKiro: boolean): StepStatus | null {
  const status = /^\\?\[/.test(markdown) ? splitBox(plainText(markdown)).status : null;
  return isKiro && status === "skipped" ? "active" : status;
}

export const STEP_STATUSES = ["pending", "active", "done", "blocked", "skipped"] as const;
export type StepStatus = (typeof STEP_STATUSES)[number];

interface StatusWords {
  marker: string;
  /** What people put in brackets when they mean the marker. Lint offers the right one. */
  nearMarker: RegExp;
  /** What gives the status in a plan without markers. `words` is a pattern. */
  emoji: string;
  words: string;
  /** What Waypoint calls it. */
  label: string;
}

/** Every way in which a status is written. */
export const STATUSES: Record<StepStatus, StatusWords> = {
  pending: {
    marker: "[ ]",
    nearMarker: /^(?:|_|todo|pending)$/i,
    emoji: "⬜☐🔲⏳",
    words: "pending|todo|not started|未着手",
    label: "pending",
  },
  active: {
    marker: "[~]",
    nearMarker: /^(?:[~/>]|wip|doing|in[ _-]progress)$/i,
    emoji: "🚧🔄🟡",
    words: "in[ _-]progress|wip|進行中|进行中|진행 중|в работе",
    label: "in progress",
  },
  done: {
    marker: "[x]",
    nearMarker: /^(?:[x✓✔✅☑√v]\ufe0f?|done|completed?)$/iu,
    emoji: "✅✔✓☑",
    words: "done|completed?|finished|implemented|shipped|merged|完了|已完成|完成|완료|готово|выполнено",
    label: "done",
  },
  blocked: { marker: "[!]", nearMarker: /^(?:!|blocked)$/i, emoji: "⛔", words: "blocked", label: "blocked" },
  skipped: {
    marker: "[-]",
    nearMarker: /^(?:[-–—]|skip|skipped)$/i,
    emoji: "⏭",
    words: "skipped|cancell?ed|dropped|deferred|won['’]t do|スキップ",
    label: "skipped",
  },
};

/** Takes a leading marker off a plain text. `status` is null when there is none. */
export function splitMarker(text: string): { status: StepStatus | null; rest: string } {
  const marker = text.slice(0, 3).toLowerCase();
  const status = STEP_STATUSES.find((one) => STATUSES[one].marker === marker);
  return status ? { status, rest: text.slice(3).replace(/^ /, "") } : { status: null, rest: text };
}
