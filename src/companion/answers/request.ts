// What a window shows of a call. Nothing of the input that an Allow would run is left out.
import { structuredPatch } from "diff";
import * as v from "valibot";
import type { DialogRequest } from "../../core/answers/held";
import { Questions } from "../../core/answers/protocol";
import { type Fields, text } from "../../core/fields";
import type { Host } from "../host";

/** Past this many changed lines a diff takes too long, and shows one text in place of the other. */
const MOST_CHANGES = 1000;

function diffOf(before: string, after: string, isWholeFile: boolean): string {
  const options = { context: isWholeFile ? 3 : before.length, maxEditLength: MOST_CHANGES };
  const hunks = structuredPatch("", "", before, after, "", "", options)?.hunks;
  const marked = (mark: string, whole: string): string[] =>
    whole
      ? whole
          .replace(/\n$/, "")
          .split("\n")
          .map((line) => mark + line)
      : [];
  if (!hunks?.length) return [...marked("-", before), ...marked("+", after)].join("\n");
  return hunks
    .flatMap(({ oldStart, oldLines, newStart, newLines, lines }) =>
      isWholeFile ? [`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`, ...lines] : lines,
    )
    .join("\n");
}

async function permissionOf(host: Host, tool: string, input: Fields): Promise<DialogRequest> {
  const showing = (format: "command" | "diff" | "json", whole: string, shown: string[]): DialogRequest => ({
    kind: "permission",
    tool,
    format,
    text: whole,
    details: Object.entries(input)
      .filter(([name, value]) => !shown.includes(name) && value !== undefined)
      .map(([name, value]) => ({ name, value: typeof value === "string" ? value : JSON.stringify(value) })),
  });
  const { command, file_path: path, content, old_string: before, new_string: after } = input;
  if ((tool === "Bash" || tool === "PowerShell") && typeof command === "string")
    return showing("command", command, ["command"]);
  if (tool === "Edit" && typeof before === "string" && typeof after === "string")
    return showing("diff", diffOf(`${before}\n`, `${after}\n`, false), ["old_string", "new_string"]);
  if (tool === "Write" && typeof path === "string" && typeof content === "string")
    return showing("diff", diffOf((await host.read(path)) ?? "", content, true), ["content"]);
  return showing("json", JSON.stringify(input, null, 2), Object.keys(input));
}

/** Null for a dialog that only the terminal can show. */
export async function requestOf(host: Host, tool: string, input: Fields): Promise<DialogRequest | null> {
  if (tool === "AskUserQuestion") {
    const questions = v.safeParse(Questions, input.questions);
    return questions.success ? { kind: "question", questions: questions.output } : null;
  }
  if (tool !== "ExitPlanMode") return permissionOf(host, tool, input);
  // The call's own `plan` is stale when a Write came in the same message.
  const path = text(input.planFilePath);
  const plan = path === null ? null : await host.read(path);
  return plan === null ? null : { kind: "approval", plan, path };
}
