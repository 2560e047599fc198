// A script as a row of pipelines, and how much of each one's output and exit status can be seen.
import { type Invocation, invocationsIn, type Shell } from "../shell";

export interface Pipeline {
  first: Invocation;
  /** What its output is piped through. */
  filters: Invocation[];
  followedBy: Invocation["followedBy"];
  /** Its exit status is that of its first command. */
  keepsStatus: boolean;
}

const PASSES_ON = /^(?:head|tail|cat|tee|sort|uniq|tr|cut|xcpretty|xcbeautify)$/;
const GREP = /^(?:[ef]?grep|rg)$/;
/** A search for the `file.go:12` with which a compiler or linter opens each complaint. */
const ANY_LOCATION = /^\\?\.\w+:(?:\[0-9\]|\\d)\+?:?$/;

export const wordsOf = ({ program, args }: Invocation): string[] => [program, ...args.map(({ text }) => text)];

/** The commands of `bash -c "…"` take its place. */
function entered(invocation: Invocation): Invocation[] {
  const [program = "", flag = "", script] = wordsOf(invocation);
  if (!/^(?:ba|z)?sh$/.test(program) || !/^-\w*c$/.test(flag) || script === undefined) return [invocation];
  const { cwd, followedBy, redirectsOutput } = invocation;
  return invocationsIn(script, "bash", cwd).map((inner, index, all) => ({
    ...inner,
    redirectsOutput: inner.redirectsOutput || redirectsOutput,
    followedBy: index === all.length - 1 ? followedBy : inner.followedBy,
  }));
}

export function pipelinesIn(script: string, shell: Shell, cwd: string | null): Pipeline[] {
  const pipelines: Pipeline[] = [];
  let pipefail = false;
  for (const invocation of invocationsIn(script, shell, cwd).flatMap(entered)) {
    const { program, args, followedBy } = invocation;
    const open = pipelines.at(-1);
    if (program === "set") pipefail ||= args.some(({ text }) => text === "pipefail");
    if (open?.followedBy !== "|") pipelines.push({ first: invocation, filters: [], followedBy, keepsStatus: true });
    else {
      open.filters.push(invocation);
      open.followedBy = followedBy;
      // Under pipefail, `grep` and `head` can fail a pipeline whose check passed.
      open.keepsStatus &&= pipefail && PASSES_ON.test(program) && program !== "head";
    }
  }
  return pipelines;
}

const dropsOnly = (filter: Invocation): boolean =>
  GREP.test(filter.program) && filter.args.some(({ text }) => /^-[a-zA-Z]*v|^--invert-match$/.test(text));

/** Whether a failure could be missing from what it prints, apart from being cut off. */
export const hidesOutput = ({ first, filters }: Pipeline): boolean =>
  [first, ...filters].some(({ redirectsOutput }) => redirectsOutput) ||
  filters.some((filter) => !PASSES_ON.test(filter.program) && !dropsOnly(filter));

/** Whether each `grep` that picks lines would pick those of a failure. */
export const picksFailures = ({ filters }: Pipeline): boolean =>
  filters.every(
    (filter) => !GREP.test(filter.program) || dropsOnly(filter) || /fail|error|result/i.test(wordsOf(filter).join()),
  );

/** Whether it hides only the lines that name no place in a file. */
export const picksComplaints = ({ first, filters }: Pipeline): boolean =>
  ![first, ...filters].some(({ redirectsOutput }) => redirectsOutput) &&
  filters.every(
    ({ program, args }) =>
      PASSES_ON.test(program) ||
      (GREP.test(program) && args.every(({ text }) => /^-[EPn]$/.test(text) || ANY_LOCATION.test(text))),
  );

/** How many lines `head` lets through. */
export function lineLimitOf({ filters }: Pipeline): number {
  const head = filters.find(({ program }) => program === "head");
  return head ? Number(/\d+/.exec(wordsOf(head).join(" "))?.[0] ?? 10) : Infinity;
}
