// The Markdown files that a call shows the agent, by its tool for that or through the shell.

import { absoluteFrom, isAbsolute, isMarkdown } from "../base/paths";
import { type Invocation, invocationsIn } from "../shell";
import type { Call, FileText } from "./events";

/** Where a file's text is in the output of a command. */
export interface Printed extends Omit<FileText, "text"> {
  /** The file's place among the Markdown files that the command printed, and their number. */
  index: number;
  count: number;
}

interface FileRead {
  path: string;
  printed?: Printed;
}

const MAY_READ = /\.(?:md|markdown)\b/i;
const PRINTS_ALL = /^(?:cat|bat|nl|less|more|get-content|gc|type)$/i;
const LINE_NUMBER = /^ *\d+(?:\t|$)/gm;
/** A code block, in which `#` starts a comment, or else the start of a title. */
const FENCE_OR_TITLE = /^```[\s\S]*?^```|^# /gm;

/** The line from which a program prints what it is given, or null if it does something else with it. */
function firstLinePrintedBy({ program, args }: Invocation): number | null {
  if (PRINTS_ALL.test(program) || program === "head") return 1;
  const words = args.map(({ text }) => text).join(" ");
  const range = program === "sed" ? /^-ne? (\d+),[\d$]+p(?: |$)/ : program === "tail" ? /^-n ?\+(\d+)/ : null;
  return Number(range?.exec(words)?.[1]) || null;
}

function pipelineFrom(invocations: readonly Invocation[]): Invocation[] {
  return invocations.slice(0, invocations.findIndex(({ followedBy }) => followedBy !== "|") + 1 || undefined);
}

export function filesReadBy(call: Call, cwd: string | null): FileRead[] {
  if (call.kind === "other")
    return call.targetIs === "file" && call.target && isMarkdown(call.target) ? [{ path: call.target }] : [];
  if (call.kind !== "run" || !MAY_READ.test(call.command)) return [];
  const reads = invocationsIn(call.command, call.shell, cwd).flatMap(({ args, cwd: folder }, index, all) => {
    const pipeline = pipelineFrom(all.slice(index));
    const starts = pipeline.flatMap((one) => firstLinePrintedBy(one) ?? []);
    if (starts.length < pipeline.length || pipeline.at(-1)?.followedBy === ")") return [];
    const line = starts.reduce((sum, start) => sum + start - 1, 1);
    const isWhole = pipeline.every(({ program }) => PRINTS_ALL.test(program));
    return args
      .filter(({ text, literal }) => literal && isMarkdown(text) && (folder !== null || isAbsolute(text)))
      .map(({ text }) => ({ path: absoluteFrom(folder ?? "", text), line, isWhole }));
  });
  return reads.map(({ path, ...part }, index) => ({ path, printed: { ...part, index, count: reads.length } }));
}

/** Files that were printed one after another are told apart by their titles, if each has one. */
export function textPrinted(output: string, { index, count, line, isWhole }: Printed): FileText {
  const text = /^ *\d+\t/.test(output) ? output.replace(LINE_NUMBER, "") : output;
  const titles = [...text.matchAll(FENCE_OR_TITLE)].flatMap((match) => (match[0] === "# " ? match.index : []));
  const own = count > 1 && titles.length === count ? text.slice(titles[index], titles[index + 1]) : text;
  return { text: own, line, isWhole };
}
