// The words and the icon of each row of the Sessions view. All of it is plain text.

import { baseName } from "../../base/paths";
import { oneLine } from "../../base/text";
import { age, MINUTE } from "../../base/time";
import type { SessionSummary } from "../../progress/summary";
import { problemLabel } from "../../pulls/pollFailure";
import { pullKey, pullLabel } from "../../pulls/reference";
import { needLabel } from "../../pulls/state";
import { isCertain, type Wait } from "../../queue/waits";
import { icon, iconOfWait, needIcon, SESSION_ICONS, WAIT_ICONS } from "../icons";
import { stallOf } from "../now";
import { restsOnGuess } from "../panel/steps";
import { fraction, tallyOf } from "../tally";
import type { Icon } from "../viewModel";
import type { Entry, SessionEntry } from "./groups";

export interface Row {
  /** The same in whichever group it is. */
  id: string;
  label: string;
  description: string;
  icon: Icon;
}

/** Seconds would redraw the row all the time. */
export const ageOf = (at: number, now: number): string => (now - at < MINUTE ? "now" : age(now - at));

const phrase = (...parts: (string | null | false)[]): string => oneLine(parts.filter(Boolean).join(" · "));

const waitIcon = (wait: Wait): Icon => (isCertain(wait) ? iconOfWait(wait) : WAIT_ICONS.prose);

function progressText({ plan, session }: SessionEntry): string | null {
  if (plan?.stage === "draft") return "draft plan";
  if (plan?.steps.length) return `${restsOnGuess(plan) ? "~" : ""}${fraction(tallyOf(plan.steps))}`;
  return session.tasks.length > 0 ? fraction(tallyOf(session.tasks)) : null;
}

/** The one fact that matters most: the wait, the verdict, the step, or the branch. */
export function factOf(entry: SessionEntry): string | null {
  const { wait, session } = entry;
  if (wait) return waitIcon(wait).meaning;
  return stallOf(session) ?? session.verdict?.title ?? progressText(entry) ?? session.checkout.branch;
}

function sharedText({ sharedFiles }: SessionSummary): string | null {
  const [first, ...others] = new Set(sharedFiles.flatMap(({ paths }) => paths));
  if (first === undefined) return null;
  return `shares ${others.length === 0 ? baseName(first) : `${others.length + 1} files`}`;
}

function timeText({ session, wait }: SessionEntry, now: number): string | null {
  if (wait) return ageOf(wait.since, now);
  if (session.state === "working") return null;
  const time = ageOf(session.turnEndedAt ?? session.activeAt, now);
  return session.state === "ended" ? phrase("ended", time) : time;
}

/** A long title leaves no room for the description, so the icon tells of trouble too. */
function sessionIcon({ session, wait }: SessionEntry): Icon {
  if (wait) return waitIcon(wait);
  const { unread, state, verdict, sharedFiles } = session;
  const plain = unread ? icon("circle-filled", "busy", "unread") : SESSION_ICONS[state];
  if (verdict?.name === "failing") return icon(unread ? plain.name : "error", "bad", plain.meaning);
  return sharedFiles.length > 0 ? icon(unread ? plain.name : "files", "attention", plain.meaning) : plain;
}

function sessionDescription(entry: SessionEntry, now: number): string {
  const facts = [factOf(entry), sharedText(entry.session)];
  return phrase(
    ...(entry.wait || entry.session.verdict?.name === "failing" ? facts : facts.toReversed()),
    timeText(entry, now),
  );
}

export function rowOf(entry: Entry, now: number): Row {
  switch (entry.kind) {
    case "session":
      return {
        id: `session ${entry.session.id}`,
        label: oneLine(entry.session.title),
        description: sessionDescription(entry, now),
        icon: sessionIcon(entry),
      };
    case "wait": {
      const { wait, plan } = entry;
      return {
        id: `wait ${wait.key}`,
        label: oneLine(plan?.title ?? (wait.kind === "handoff" ? baseName(wait.note.cwd) : "An earlier session")),
        description: phrase(waitIcon(wait).meaning, ageOf(wait.since, now)),
        icon: waitIcon(wait),
      };
    }
    case "pull": {
      const { pull, seen, problem } = entry.state;
      const need = seen ? needLabel(seen.need.name) : problem ? problemLabel(problem) : "not polled yet";
      return {
        id: `pull ${pullKey(pull)}`,
        label: oneLine(`${pullLabel(pull)} ${seen?.title ?? pull.repository}`),
        description: phrase(need, seen && problem && `as of ${age(now - seen.at)} ago`, entry.session.title),
        icon: seen ? needIcon(seen.need.name) : icon("git-pull-request", "muted", need),
      };
    }
  }
}
