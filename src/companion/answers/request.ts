// What a window shows of a call. Nothing of the input that an Allow would run is left out.
import * as v from "valibot";
import { type Fields, text } from "../../core/base/fields";
import { hunksBetween } from "../../core/changes/hunks";
import { replaced, withLf } from "../../core/changes/replay";
import type { DialogRequest } from "../../core/queue/answers/held";
import { Questions } from "../../core/queue/answers/protocol";
import { hunksText } from "../../core/receipt/unifiedDiff";
import type { Host } from "../host";

export interface CallAtDialog {
  tool: string;
  input: Fields;
  /** Why Claude Code asks, if it has said. The terminal's warnings are nowhere else. */
  reason: string | null;
}

/** Claude Code's check of a call's permission. */
export interface Verdict {
  decision: string;
  reason?: string;
  rule?: string;
}

/** The terminal names the rule that asks, and the verdict's own reason does not. */
export function reasonOf({ decision, reason, rule }: Verdict): string | null {
  if (decision !== "ask" || !reason?.trim()) return null;
  return rule ? `${reason}\nThe rule ${rule} says to ask.` : reason;
}

const diffOf = (before: string, after: string): string =>
  hunksText(hunksBetween(before, after)).slice(0, -1) || "The file's text stays the same.";

async function permissionOf(host: Host, { tool, input, reason }: CallAtDialog): Promise<DialogRequest | null> {
  if (reason === null) return null;
  const showing = (format: "command" | "diff" | "json", whole: string, shown: string[]): DialogRequest => ({
    kind: "permission",
    tool,
    reason,
    format,
    text: whole,
    details: Object.entries(input)
      .filter(([name, value]) => !shown.includes(name) && value !== undefined)
      .map(([name, value]) => ({ name, value: typeof value === "string" ? value : JSON.stringify(value) })),
  });
  const { command, file_path: path, content, old_string: from, new_string: to } = input;
  if (["Bash", "PowerShell", "Monitor"].includes(tool) && typeof command === "string")
    return showing("command", command, ["command"]);
  if (tool === "Edit" && typeof path === "string" && typeof from === "string" && typeof to === "string") {
    const before = withLf((await host.read(path)) ?? "").replace(/^\ufeff/, "");
    const after = replaced(before, { from, to, all: input.replace_all === true });
    // Claude Code also matches text loosely, and only the terminal can show where it did.
    return after === null ? null : showing("diff", diffOf(before, after), ["old_string", "new_string"]);
  }
  if (tool === "Write" && typeof path === "string" && typeof content === "string")
    return showing("diff", diffOf((await host.read(path)) ?? "", content), ["content"]);
  return showing("json", JSON.stringify(input, null, 2), Object.keys(input));
}

/** Null for a dialog that only the terminal can show. */
export async function requestOf(host: Host, call: CallAtDialog): Promise<DialogRequest | null> {
  const { tool, input } = call;
  if (tool === "AskUserQuestion") {
    const questions = v.safeParse(Questions, input.questions);
    return questions.success ? { kind: "question", questions: questions.output } : null;
  }
  if (tool !== "ExitPlanMode") return permissionOf(host, call);
  // The call's own `plan` is stale when a Write came in the same message.
  const path = text(input.planFilePath);
  const plan = path === null ? null : await host.read(path);
  return plan === null ? null : { kind: "approval", plan, path };
}
