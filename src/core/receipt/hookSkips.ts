// Commits and pushes that went around git's hooks.

import { wordsOf } from "../checks/pipelines";
import { gitArguments } from "../checks/runners";
import type { WorkOf } from "../session/work";
import { type Invocation, invocationsIn } from "../shell";

const MAY_SKIP = /--no-verify|hooksPath|HUSKY|LEFTHOOK|SKIP|OVERCOMMIT|commit\b[^\n]{0,200} -[aqs]{0,3}n/i;
const RUNS_HOOKS = /^(?:commit|push|merge|rebase)$/;
const SWITCHES: Record<string, RegExp> = {
  HUSKY: /^0$/,
  HUSKY_SKIP_HOOKS: /^1$/,
  LEFTHOOK: /^(?:0|false)$/,
  OVERCOMMIT_DISABLE: /^1$/,
  SKIP: /^[\w,-]+$/,
};

interface HookSkip {
  verb: string;
  /** The flag or variable that switched the hooks off. */
  by: string;
  cwd: string | null;
}

function skipOf(invocation: Invocation): HookSkip[] {
  const { args, env, cwd } = invocation;
  const words = args.map(({ text }) => text);
  const [verb = ""] = gitArguments(wordsOf(invocation));
  if (!RUNS_HOOKS.test(verb) || words.includes("--dry-run")) return [];
  const isFlag = (word: string, index: number): boolean =>
    !/^-[aqs]*m$/.test(words[index - 1] ?? "") &&
    (word === "--no-verify" ||
      (verb === "commit" && /^-[aqs]*n[aqsm]*$/.test(word)) ||
      /^core\.hooksPath=(?:\/dev\/null|nul)?$/i.test(word));
  const variable = Object.entries(SWITCHES).find(([name, value]) => value.test(env.get(name) ?? ""))?.[0];
  const by = words.find(isFlag) ?? (variable && `${variable}=${env.get(variable)}`);
  return by ? [{ verb, by, cwd }] : [];
}

const known = new WeakMap<object, HookSkip[]>();

/** The log's own text ends where a commit's message starts, so the whole script is read while the transcript has it. */
export function hookSkipsBy(work: WorkOf<"command">): HookSkip[] {
  const { source, text, shell, neverRan } = work;
  const script = source?.script ?? text;
  const skips =
    known.get(source ?? work) ??
    (!neverRan && MAY_SKIP.test(script) ? invocationsIn(script, shell, null).flatMap(skipOf) : []);
  known.set(source ?? work, skips);
  return skips;
}
