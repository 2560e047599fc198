// A row's hover, as lines of plain text.

import { baseName } from "../../base/paths";
import { clip, oneLine, plural } from "../../base/text";
import { withoutPlanPrefix } from "../../plan/lintRules";
import type { SessionSummary } from "../../progress/summary";
import type { PullState } from "../../pulls/state";
import type { Snapshot } from "../../queue/snapshot";
import { isCertain, type Wait } from "../../queue/waits";
import { waitText } from "../../queue/waitText";
import type { Receipt } from "../../receipt/receipt";
import { totalOf } from "../../session/edit";
import { positionOf } from "../panel/steps";
import type { SessionEntry, WaitEntry } from "./groups";
import { pullWords, stateText } from "./stateWords";

const LONGEST_TEXT = 300;
const MOST_PATHS = 5;

const quoted = (text: string): string => clip(oneLine(text), LONGEST_TEXT);

const line = (...parts: (string | null | false)[]): string => parts.filter(Boolean).join(" · ");

/** Such as `3 files +44 −37 · 1 commit`. */
export function receiptLine(receipt: Receipt): string {
  const { files, commits } = receipt;
  const { added, removed } = totalOf(files);
  return line(
    files.length === 0 ? "No changes seen" : `${plural(files.length, "file")} +${added} −${removed}`,
    commits.length > 0 && plural(commits.length, "commit"),
  );
}

const waitLine = (wait: Wait, { plans }: Snapshot): string =>
  `${isCertain(wait) ? "Waiting" : "Probably waiting"} on you: ${quoted(waitText(wait, plans))}`;

const placeLine = ({ checkout: { branch, worktree }, cwd }: SessionSummary): string =>
  line(branch && `Branch ${branch}`, `${worktree ? "worktree" : "in"} ${worktree ?? cwd}`);

function sharedLines({ sharedFiles }: SessionSummary, { sessions }: Snapshot): string[] {
  return sharedFiles.map(({ session, paths }) => {
    const other = sessions.find(({ id }) => id === session)?.title ?? "Another session";
    const names = paths.slice(0, MOST_PATHS).map(baseName);
    const rest = paths.length - names.length;
    return `“${quoted(other)}” also changed ${names.join(", ")}${rest > 0 ? ` and ${rest} more` : ""} in this checkout`;
  });
}

function pullLine(state: PullState): string {
  const { seen, problem } = state;
  const details = seen?.need.details.map(({ text }) => text) ?? [];
  return quoted(line(stateText(pullWords(state)), ...details, seen?.title ?? null, problem?.message ?? null));
}

function sessionLines({ session, plan, wait, pulls }: SessionEntry, snapshot: Snapshot): (string | null)[] {
  const { state, unread, verdict, lastWords } = session;
  return [
    line(quoted(session.title), state, unread && "unread"),
    placeLine(session),
    wait && waitLine(wait, snapshot),
    plan && quoted(line(`Plan: ${withoutPlanPrefix(plan.title)}`, positionOf(plan))),
    verdict && quoted(`${verdict.title}. ${verdict.reason}`),
    ...pulls.map(pullLine),
    ...sharedLines(session, snapshot),
    lastWords && `“${quoted(lastWords)}”`,
  ];
}

export const hoverText = (entry: SessionEntry | WaitEntry, snapshot: Snapshot): string =>
  entry.kind === "session" ? sessionLines(entry, snapshot).filter(Boolean).join("\n") : waitLine(entry.wait, snapshot);
