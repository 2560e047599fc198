import { maskSecrets } from "../base/secrets";
import { EMOJI, WORD } from "../plan/statusSigns";
import { type EditText, sizeOf } from "./edit";
import type { EditCall } from "./events";
import type { Origin, WorkOf } from "./work";
import type { WorkLog } from "./workLog";

const LEAD_LIMIT = 200;

/** This pattern is looser than the plan's parser, since an edit shows only a scrap of the plan. */
const STATUS_SIGNS = new RegExp(
  String.raw`\[[~x!-]\]|${EMOJI}|~~|(?<=(?:status\W{1,6}|[(—–]) ?)${WORD}(?!\w| \w)`,
  "giu",
);

const signsIn = (text: string): string => text.match(STATUS_SIGNS)?.join() ?? "";

/** The result says what was done, which the user may have changed. The input fills in what it leaves out. */
export function editTextOf({ input }: EditCall, result: EditText): EditText {
  return {
    created: result.created || (input.created && !result.before),
    before: result.before,
    after: result.after ?? input.after,
    replacements: result.replacements.length > 0 ? result.replacements : input.replacements,
    hunks: result.hunks.length > 0 ? result.hunks : input.hunks,
  };
}

export function editWork(
  call: EditCall,
  result: EditText,
  {
    planFile,
    lead: said,
    origin,
    startedAt,
    at,
  }: WorkLog["pending"] & { origin: Origin; startedAt: number; at: number },
): WorkOf<"edit"> {
  const { path } = call;
  const changes =
    call.kind === "edit"
      ? call.replacements
      : [{ from: (path === planFile.path && planFile.text) || "", to: call.content }];
  const marks = changes.some(({ from, to }) => signsIn(from) !== signsIn(to));
  const lead = maskSecrets(said).slice(-LEAD_LIMIT).trim();
  return { kind: "edit", startedAt, at, path, lead, marks, ...sizeOf(editTextOf(call, result)), origin };
}
