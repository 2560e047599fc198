// A row's hover, as Markdown in which all foreign text is escaped.

import { asCode, asMarkdown } from "../../base/escape";
import { baseName } from "../../base/paths";
import { clip, oneLine, plural } from "../../base/text";
import { withoutPlanPrefix } from "../../plan/lintRules";
import type { SessionSummary } from "../../progress/summary";
import type { Snapshot } from "../../queue/snapshot";
import { isCertain, type Wait } from "../../queue/waits";
import { waitText } from "../../queue/waitText";
import type { Receipt } from "../../receipt/receipt";
import { totalOf } from "../../session/edit";
import { positionOf } from "../panel/steps";
import type { Entry, SessionEntry } from "./groups";
import { rowOf } from "./rows";

const LONGEST_TEXT = 300;
const MOST_PATHS = 5;

const quoted = (text: string): string => asMarkdown(clip(oneLine(text), LONGEST_TEXT));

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
  line(branch && `Branch ${asCode(branch)}`, `${worktree ? "worktree" : "in"} ${asCode(worktree ?? cwd)}`);

function sharedLines({ sharedFiles }: SessionSummary, { sessions }: Snapshot): string[] {
  return sharedFiles.map(({ session, paths }) => {
    const other = sessions.find(({ id }) => id === session)?.title ?? "Another session";
    const names = paths.slice(0, MOST_PATHS).map((path) => asCode(baseName(path)));
    const rest = paths.length - names.length;
    return `“${quoted(other)}” also changed ${names.join(", ")}${rest > 0 ? ` and ${rest} more` : ""} in this checkout`;
  });
}

function sessionLines({ session, plan, wait }: SessionEntry, snapshot: Snapshot): (string | null)[] {
  const { state, unread, verdict, lastWords } = session;
  return [
    line(`**${quoted(session.title)}**`, state, unread && "unread"),
    placeLine(session),
    wait && waitLine(wait, snapshot),
    plan && quoted(line(`Plan: ${withoutPlanPrefix(plan.title)}`, positionOf(plan))),
    verdict && quoted(`${verdict.title}. ${verdict.reason}`),
    ...sharedLines(session, snapshot),
    lastWords && `“${quoted(lastWords)}”`,
  ];
}

function linesOf(entry: Entry, snapshot: Snapshot, now: number): (string | null)[] {
  if (entry.kind === "session") return sessionLines(entry, snapshot);
  const { label, icon } = rowOf(entry, now);
  if (entry.kind === "wait") return [`**${quoted(label)}**`, waitLine(entry.wait, snapshot)];
  const { pull, seen, problem } = entry.state;
  const details = seen?.need.details.map(({ text }) => text) ?? [];
  return [
    `**${quoted(label)}**`,
    quoted(line(pull.repository, icon.meaning, ...details)),
    problem && quoted(problem.message),
    `Session: ${quoted(entry.session.title)}`,
  ];
}

/** `receipt` is the line of a session's receipt. */
export const hoverOf = (entry: Entry, snapshot: Snapshot, receipt: string | null, now: number): string =>
  [...linesOf(entry, snapshot, now), receipt && quoted(receipt)].filter(Boolean).join("\n\n");
