// One row of the list: its icon, its words and the overview's cells.

import { baseName } from "../../base/paths";
import { oneLine, plural } from "../../base/text";
import { age, DAY, MINUTE } from "../../base/time";
import type { SessionSummary } from "../../progress/summary";
import type { TrackedPlan } from "../../progress/tracked";
import type { Snapshot } from "../../queue/snapshot";
import { isCertain, type Wait } from "../../queue/waits";
import { icon, iconOfWait, needIcon, SESSION_ICONS, verdictIcon, WAIT_ICONS } from "../icons";
import { nowWords } from "../now";
import type { Icon, Tone } from "../viewModel";
import type { SessionEntry, WaitEntry } from "./groups";
import { hoverText } from "./hover";
import type { Cell, ListRow, Segment, StateWords } from "./listModel";
import { outcomeWords, pullWords, restWords, stateText, waitWords } from "./stateWords";

/** Trouble in a session that has rested this long is history, and loses its colour. */
const FADES_AFTER_MS = DAY;

/** Seconds would redraw the row all the time. */
const ageOf = (at: number, now: number): string => (now - at < MINUTE ? "now" : age(now - at));

export function waitIcon(wait: Wait): Icon {
  if (!isCertain(wait)) return WAIT_ICONS.prose;
  return wait.kind === "pull" ? needIcon(wait.need.name) : iconOfWait(wait);
}

const planSegments = (plan: TrackedPlan | null): Segment[] | undefined =>
  plan?.steps.map(({ status, basis }) => ({ status, guessed: basis === "guessed" }));

function checksCell({ verdict, editsSincePass, changedFiles }: SessionSummary): Cell | null {
  if (verdict) {
    const { name, tone } = verdictIcon(verdict);
    return { text: verdict.name === "look" ? "needs a look" : verdict.title.toLowerCase(), tone, icon: name };
  }
  if (changedFiles === 0) return null;
  if (editsSincePass === null) return { text: "not checked", tone: "muted", icon: null };
  if (editsSincePass === 0) return { text: "checked", tone: "good", icon: "pass" };
  return { text: `${plural(editsSincePass, "edit")} since`, tone: "muted", icon: "history" };
}

function pullCell({ pulls: [first, ...others] }: SessionEntry): ListRow["pull"] {
  if (first === undefined) return null;
  const words = pullWords(first);
  // The column is narrow, and its heading says what is ready.
  const text = `${stateText(words).replace(/ to merge$/, "")}${others.length > 0 ? ` +${others.length}` : ""}`;
  return { text, tone: words.tone ?? "muted", icon: null, url: first.pull.url };
}

function restIcon({ unread, state, verdict }: SessionSummary): Icon {
  if (unread) return icon("circle-filled", "busy", "unread");
  return verdict?.name === "failing" ? icon("error", "bad", state) : SESSION_ICONS[state];
}

type Standing = Pick<ListRow, "icon" | "state" | "now"> & { since: number };

/** What a session waits for, else what it does, else what its turn left. */
function standingOf(entry: SessionEntry, time: number): Standing {
  const { session, wait, plan } = entry;
  const doing = nowWords(session, time);
  if (wait && (isCertain(wait) || !doing)) {
    const state = waitWords(wait, plan);
    const now = wait.kind === "pull" ? standingOf({ ...entry, wait: null }, time).now : state;
    const isUnreadAsk = !isCertain(wait) && session.unread;
    return { icon: isUnreadAsk ? restIcon(session) : waitIcon(wait), state, now, since: wait.since };
  }
  if (doing) {
    const { lead, tone, joiner, detail, isCode, since } = doing;
    const state: StateWords = { lead, tone, ...(joiner && { joiner }), detail: detail ?? "", isCode };
    return { icon: doing.icon, state, now: state, since: since ?? session.activeAt };
  }
  const now = restWords(entry);
  return {
    icon: restIcon(session),
    state: outcomeWords(entry) ?? now,
    now,
    since: session.turnEndedAt ?? session.activeAt,
  };
}

function sessionRow(entry: SessionEntry, snapshot: Snapshot, time: number): ListRow {
  const { session, plan, wait, comments } = entry;
  const { since, ...standing } = standingOf(entry, time);
  const isOld = session.state !== "working" && time - session.activeAt > FADES_AFTER_MS;
  const faded = <T extends { tone: Tone | null }>(part: T): T =>
    isOld && (part.tone === "bad" || part.tone === "attention")
      ? { ...part, tone: wait && isCertain(wait) ? "attention" : "muted" }
      : part;
  const [checks, pull] = [checksCell(session), pullCell(entry)];
  const shares = session.sharedFiles.length > 0 && !wait && !session.unread && standing.icon.tone !== "attention";
  return {
    id: `session ${session.id}`,
    session: session.id,
    icon: shares ? icon("files", "attention", "shares files with another session") : faded(standing.icon),
    title: oneLine(session.title),
    age: ageOf(since, time),
    state: faded(standing.state),
    now: faded(standing.now),
    place: oneLine(session.repository),
    branch: session.checkout.branch,
    segments: planSegments(plan) ?? session.tasks.map(({ status }) => ({ status, guessed: false })),
    changes: session.changedFiles > 0 ? plural(session.changedFiles, "file") : null,
    checks: checks && faded(checks),
    pull: pull && faded(pull),
    comments: comments > 0 ? plural(comments, "unsent comment") : null,
    hover: hoverText(entry, snapshot),
    context: `session ${session.state === "ended" ? "ended" : "live"} ${session.unread ? "unread" : "read"}${pull ? " pull" : ""}`,
  };
}

function waitRow(entry: WaitEntry, snapshot: Snapshot, time: number): ListRow {
  const { wait, plan } = entry;
  const place = baseName(wait.kind === "handoff" ? wait.note.cwd : (plan?.cwd ?? ""));
  const state = waitWords(wait, plan);
  return {
    id: `wait ${wait.key}`,
    session: null,
    icon: waitIcon(wait),
    title: oneLine(wait.kind === "pull" ? wait.title : (plan?.title ?? "An earlier session")),
    age: ageOf(wait.since, time),
    state,
    now: state,
    place: oneLine(place),
    branch: null,
    segments: planSegments(plan) ?? [],
    changes: null,
    checks: null,
    pull: wait.kind === "pull" ? { text: state.lead, tone: waitIcon(wait).tone, icon: null, url: wait.pull.url } : null,
    comments: null,
    hover: hoverText(entry, snapshot),
    context: wait.kind === "pull" ? "wait pull" : "wait",
  };
}

export const listRow = (entry: SessionEntry | WaitEntry, snapshot: Snapshot, time: number): ListRow =>
  entry.kind === "session" ? sessionRow(entry, snapshot, time) : waitRow(entry, snapshot, time);
