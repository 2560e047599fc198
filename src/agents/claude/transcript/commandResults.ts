// What Claude Code says about a command around its output, and about one that runs in the background.
import { type Fields, fields, text } from "../../../core/base/fields";
import type { CommandNotes, SessionEvent } from "../../../core/session/events";

/** Claude Code's own words stand within this many characters of either end of the output. */
const EDGE = 600;
const EXIT_CODE = /^(?:Error: )?Exit code (\d+)\n?/;
/** The exit codes of a command that `timeout`, Ctrl+C or a kill has stopped. */
const STOPPED_CODES = new Set([124, 130, 137, 143]);
const STOPPED = /^(?:Command timed out|\[Request interrupted|<error>Command was aborted)/m;
const IN_BACKGROUND = /^Command [^\n]{0,200}background[^\n]{0,40} ID: (\w+)/;
const NO_OUTPUT = /^\(\w+ completed with no output\)$/;
const FOLDER_RESET = "Shell cwd was reset to ";
const TASK_REPORT = /^<(?:retrieval_status|status)>/;
const COMMIT_ID = /^[0-9a-f]{7,64}$/;
const OUTPUT_FILE = /[\\/]tasks[\\/](\w+)\.output\b/g;

const exitCodeOf = (digits: string | undefined): number | null =>
  digits === undefined || STOPPED_CODES.has(Number(digits)) ? null : Number(digits);

/** The result of `TaskOutput`, or of `BashOutput` before it. */
function taskReport(output: string): CommandNotes {
  const start = output.search(/<(?:output|stdout|stderr)>/);
  const exitCode = exitCodeOf(/<exit_code>(\d+)</.exec(start === -1 ? output : output.slice(0, start))?.[1]);
  const printed = start === -1 ? "" : output.slice(start).replace(/^<timestamp>.*|<\/?(?:output|stdout|stderr)>/gm, "");
  return { printed, ...(exitCode !== null && { exitCode }) };
}

function outputNotes(output: string, details: Fields, isError: boolean): CommandNotes {
  const start = output.slice(0, EDGE);
  // Monitor gives a `taskId`, as the tools of the task list do beside `success`.
  const monitor = "success" in details ? null : text(details.taskId);
  const background = text(details.backgroundTaskId) ?? monitor ?? IN_BACKGROUND.exec(start)?.[1];
  if (background) return { printed: "", background };
  if (start.startsWith("<tool_use_error>")) return { printed: "", end: "cancelled" };
  if (start.startsWith("<persisted-output>")) {
    const printed = text(details.persistedOutput);
    return printed === null ? { isCut: true } : { printed, ...(details.interrupted === true && { end: "stopped" }) };
  }
  if (TASK_REPORT.test(start)) return taskReport(output);
  if (NO_OUTPUT.test(start)) return { printed: "" };
  const [heading = "", code] = (isError && EXIT_CODE.exec(start)) || [];
  const reset = output.indexOf(FOLDER_RESET, output.length - EDGE);
  const printed = output.slice(heading.length, reset === -1 ? undefined : reset);
  const isStopped = isError && (STOPPED.test(start) || STOPPED_CODES.has(Number(code)));
  if (isStopped || details.interrupted === true) return { printed, end: "stopped" };
  if (code !== undefined) return { printed, failedWith: Number(code) };
  return printed.length === output.length ? {} : { printed };
}

/** What Claude Code itself made of the whole output. */
function recordedNotes({ hiddenRunFailure: hidden, gitOperation }: Fields): CommandNotes {
  const { commit, push } = fields(gitOperation);
  const { sha, branch, kind } = fields(commit);
  const pushedTo = text(fields(push).branch);
  return {
    ...((hidden === "tests" || hidden === "other") && { hiddenFailure: hidden }),
    ...(typeof sha === "string" &&
      COMMIT_ID.test(sha) && { commit: { sha, branch: text(branch), amends: kind === "amended" } }),
    ...(pushedTo && { pushedTo }),
  };
}

/** Undefined when the result is the output and no more. */
export function commandNotes(output: string, details: Fields, isError: boolean): CommandNotes | undefined {
  const notes = { ...outputNotes(output, details, isError), ...recordedNotes(details) };
  return Object.keys(notes).length > 0 ? notes : undefined;
}

/** The background task whose output a call reads, by its id or from its file. */
export function taskReadBy(tool: string, input: Fields): string | undefined {
  if (tool === "TaskOutput" || tool === "BashOutput") return text(input.task_id) ?? text(input.bash_id) ?? undefined;
  const files = (text(input.command) ?? text(input.file_path) ?? "").matchAll(OUTPUT_FILE);
  const [task, ...others] = new Set([...files].map(([, id]) => id));
  // In the output of several tasks, nothing tells which part is whose.
  return others.length === 0 ? task : undefined;
}

/** Reads a message's notifications about background tasks. A subagent's has no exit code. */
export function backgroundEvents(said: string): SessionEvent[] {
  if (!said.trimStart().startsWith("<task-notification>")) return [];
  return said.split("<task-notification>").flatMap((notification): SessionEvent | [] => {
    const task = /<task-id>(\w+)</.exec(notification)?.[1];
    const output = /<event>(.*)<\/event>/s.exec(notification)?.[1];
    if (task !== undefined && output !== undefined) return { kind: "backgroundPrinted", task, output };
    const summary = /<summary>Background command ([^\n]{0,2000})/.exec(notification)?.[1] ?? "";
    const exitCode = exitCodeOf(/exit code (\d+)\)?<\/summary>/.exec(summary)?.[1]);
    if (task === undefined) return [];
    return exitCode === null ? { kind: "backgroundStopped", task } : { kind: "backgroundEnded", task, exitCode };
  });
}
