// One row of the list: its icon, its words and the overview's cells.

import { baseName } from "../../base/paths";
import { oneLine, plural } from "../../base/text";
import { age, DAY, MINUTE } from "../../base/time";
import type { SessionSummary } from "../../progress/summary";
import type { TrackedPlan } from "../../progress/tracked";
import { pullLabel } from "../../pulls/reference";
import type { PullState } from "../../pulls/state";
import { type Snapshot, stateOf } from "../../queue/snapshot";
import { isCertain, type Wait } from "../../queue/waits";
import type { Verdict } from "../../receipt/verdict";
import { icon, iconOfWait, needIcon, SESSION_ICONS, verdictIcon, WAIT_ICONS } from "../icons";
import { nowWords } from "../now";
import type { Icon, Tone } from "../viewModel";
import type { Entry, SessionEntry, WaitEntry } from "./groups";
import { hoverText } from "./hover";
import type { Cell, ListRow, PullCell, Segment, StateWords } from "./listModel";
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

/** The column has no room for these titles, which the hover gives. */
const SHORT_VERDICTS: Partial<Record<Verdict["name"], string>> = { look: "needs a look", checked: "checked" };

function checksCell({ verdict, editsSincePass, changedFiles }: SessionSummary): Cell | null {
  if (verdict) {
    const { name, tone } = verdictIcon(verdict);
    return { text: SHORT_VERDICTS[verdict.name] ?? verdict.title.toLowerCase(), tone, icon: name };
  }
  if (changedFiles === 0) return null;
  if (editsSincePass === null) return { text: "not checked", tone: "muted", icon: null };
  if (editsSincePass === 0) return { text: "checked", tone: "good", icon: "pass" };
  return { text: `${plural(editsSincePass, "edit")} since`, tone: "muted", icon: "history" };
}

function pullCell(state: PullState): PullCell {
  const { pull, seen } = state;
  const { name, tone } = needIcon(seen?.need.name ?? "open");
  const words = pullWords(state);
  return { text: words.short ?? stateText(words), short: pullLabel(pull), tone, icon: name, url: pull.url };
}

function otherPull(pulls: readonly PullCell[], { lead }: StateWords): PullCell | null {
  const unsaid = pulls.filter(({ short }) => short !== lead.split(" ")[0]);
  return unsaid.find(({ tone }) => tone === "bad") ?? unsaid[0] ?? null;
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

export function titleOf(entry: Entry): string {
  if (entry.kind === "session") return oneLine(entry.session.title);
  return oneLine(entry.wait.kind === "pull" ? entry.wait.title : (entry.plan?.title ?? "An earlier session"));
}

function sessionRow(entry: SessionEntry, snapshot: Snapshot, time: number): ListRow {
  const { session, plan, wait, comments } = entry;
  const { since, ...standing } = standingOf(entry, time);
  const isOld = session.state !== "working" && time - session.activeAt > FADES_AFTER_MS;
  const faded = <T extends { tone: Tone | null }>(part: T): T =>
    isOld && (part.tone === "bad" || part.tone === "attention")
      ? { ...part, tone: wait && isCertain(wait) ? "attention" : "muted" }
      : part;
  const [checks, pulls] = [checksCell(session), entry.pulls.map(pullCell)];
  const other = otherPull(pulls, standing.state);
  const shares = session.sharedFiles.length > 0 && !wait && !session.unread && standing.icon.tone !== "attention";
  return {
    id: `session ${session.id}`,
    session: session.id,
    wait: null,
    icon: shares ? icon("files", "attention", "shares files with another session") : faded(standing.icon),
    title: titleOf(entry),
    age: ageOf(since, time),
    state: faded(standing.state),
    now: faded(standing.now),
    place: oneLine(session.repository),
    branch: session.checkout.branch,
    segments: planSegments(plan) ?? session.tasks.map(({ status }) => ({ status, guessed: false })),
    changes: session.changedFiles > 0 ? plural(session.changedFiles, "file") : null,
    checks: checks && faded(checks),
    pulls: pulls.map(faded),
    otherPull: other && faded(other),
    comments:
      comments > 0
        ? { text: plural(comments, "unsent comment"), short: `${comments}`, tone: "attention", icon: "comment" }
        : null,
    hover: hoverText(entry, snapshot),
    context: `session ${session.state === "ended" ? "ended" : "live"} ${session.unread ? "unread" : "read"}${pulls.length > 0 ? " pull" : ""}`,
  };
}

function waitRow(entry: WaitEntry, snapshot: Snapshot, time: number): ListRow {
  const { wait, plan } = entry;
  const place = baseName(wait.kind === "handoff" ? wait.note.cwd : (plan?.cwd ?? ""));
  const state = waitWords(wait, plan);
  return {
    id: `wait ${wait.key}`,
    session: null,
    wait: wait.key,
    icon: waitIcon(wait),
    title: titleOf(entry),
    age: ageOf(wait.since, time),
    state,
    now: state,
    place: oneLine(place),
    branch: null,
    segments: planSegments(plan) ?? [],
    changes: null,
    checks: null,
    pulls: wait.kind === "pull" ? [pullCell(stateOf(snapshot, wait.pull))] : [],
    otherPull: null,
    comments: null,
    hover: hoverText(entry, snapshot),
    context: wait.kind === "pull" ? "wait pull" : "wait",
  };
}

export const listRow = (entry: Entry, snapshot: Snapshot, time: number): ListRow =>
  entry.kind === "session" ? sessionRow(entry, snapshot, time) : waitRow(entry, snapshot, time);
