import { type EditText, lineCountOf } from "../changes/edit";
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

export function editWork(
  call: Extract<Call, { kind: "write" | "edit" }>,
  source: EditText,
  { planFile, lead, keepsSources }: Pick<Session, "planFile" | "lead" | "keepsSources">,
  at: number,
): WorkOf<"edit"> {
  const { path } = call;
  const changes =
    call.kind === "edit"
      ? call.replacements
      : [{ from: (path === planFile.path && planFile.text) || "", to: call.content }];
  const marks = changes.some(({ from, to }) => signsIn(from) !== signsIn(to));
  const { created } = source;
  return { kind: "edit", at, path, lead, marks, created, ...lineCountOf(source), ...(keepsSources && { source }) };
}
