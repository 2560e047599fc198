import { type EditSize, type EditText, sizeOf } from "../changes/edit";
import { isMarkdown } from "../paths";
import { EMOJI, WORD } from "../plan/statusSigns";
import type { Call } from "../session/events";
import type { Session } from "../session/session";
import type { WorkOf } from "./work";

/** Looser than the parser, since an edit shows only a scrap of the plan. */
const STATUS_SIGNS = new RegExp(
  String.raw`\[[~x!-]\]|${EMOJI}|~~|(?<=(?:status\W{1,6}|[(—–]) ?)${WORD}(?!\w| \w)`,
  "giu",
);

const signsIn = (text: string): string => text.match(STATUS_SIGNS)?.join() ?? "";

/** An open call is cached with its session, so it holds source text only when that is read for a receipt. */
export function withNeededInput(call: Call, { logsWork, keepsSources }: Session): Call {
  if ((call.kind !== "write" && call.kind !== "edit") || keepsSources) return call;
  const { input, ...rest } = call;
  // An edit of Markdown may start the log of work.
  return input && "hunks" in input && (logsWork || isMarkdown(call.path)) ? { ...rest, input: sizeOf(input) } : rest;
}

/** The result says what was done, which the user may have changed. The input fills in what it leaves out. */
function completed(result: EditText, input: EditText): EditText {
  return {
    created: result.created || (input.created && !result.before),
    before: result.before,
    after: result.after ?? input.after,
    replacements: result.replacements.length > 0 ? result.replacements : input.replacements,
    hunks: result.hunks.length > 0 ? result.hunks : input.hunks,
  };
}

function sizeWithout(result: EditText, input: EditSize | undefined): EditSize {
  const isTold = result.hunks.length > 0 || result.after !== null;
  return { ...(isTold || input === undefined ? sizeOf(result) : input), created: result.created || !!input?.created };
}

export function editWork(
  call: Extract<Call, { kind: "write" | "edit" }>,
  result: EditText,
  { planFile, lead, keepsSources }: Pick<Session, "planFile" | "lead" | "keepsSources">,
  at: number,
): WorkOf<"edit"> {
  const { path, input } = call;
  const changes =
    call.kind === "edit"
      ? call.replacements
      : [{ from: (path === planFile.path && planFile.text) || "", to: call.content }];
  const marks = changes.some(({ from, to }) => signsIn(from) !== signsIn(to));
  const source = input && "hunks" in input ? completed(result, input) : result;
  const size = input && "hunks" in input ? sizeOf(source) : sizeWithout(result, input);
  return { kind: "edit", at, path, lead, marks, ...size, ...(keepsSources && { source }) };
}
