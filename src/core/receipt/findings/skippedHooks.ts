// Commits and pushes that went around git's hooks.
import type { Finding } from "../../base/finding";
import { quote } from "../../base/finding";
import { gitArguments } from "../../session/gitWork";
import type { WorkOf } from "../../session/work";
import { type Invocation, invocationsIn, type Shell } from "../../shell";
import type { ReceiptFacts } from "./receiptFacts";
import { isScratch } from "./touchedFiles";

const MAY_SKIP = /--no-verify|hooksPath|HUSKY|LEFTHOOK|SKIP|OVERCOMMIT|commit\b[^\n]{0,200} -[aqs]{0,3}n/i;
const RUNS_HOOKS = /^(?:commit|push|merge|rebase)$/;
const SWITCHES: Record<string, RegExp> = {
  HUSKY: /^0$/,
  HUSKY_SKIP_HOOKS: /^1$/,
  LEFTHOOK: /^(?:0|false)$/,
  OVERCOMMIT_DISABLE: /^1$/,
  SKIP: /^[\w,-]+$/,
};

interface Skip {
  verb: string;
  by: string;
  cwd: string | null;
}

function skipOf(invocation: Invocation): Skip[] {
  const { args, env, cwd } = invocation;
  const words = args.map(({ text }) => text);
  const [verb = ""] = gitArguments(invocation);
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

const skipsIn = (script: string, shell: Shell): Skip[] =>
  MAY_SKIP.test(script) ? invocationsIn(script, shell, null).flatMap(skipOf) : [];

const known = new WeakMap<object, Skip[]>();

function skipsBy(work: WorkOf<"command">): Skip[] {
  const skips = known.get(work.source ?? work) ?? skipsIn(work.source?.script ?? work.text, work.shell);
  known.set(work.source ?? work, skips);
  return skips;
}

/** One row for them all, which opens the last. */
export function skippedHooks(code: string, { work, root }: ReceiptFacts): Finding[] {
  const all = work.flatMap((one) =>
    one.kind === "command"
      ? skipsBy(one).flatMap((skip) =>
          isScratch(skip.cwd ?? root, root) ? [] : { ...skip, session: one.session, call: one.call },
        )
      : [],
  );
  const last = all.at(-1);
  if (last === undefined) return [];
  const { verb, by, session, call } = last;
  return [
    {
      code,
      key: `${code} hooks ${call}`,
      message: all.length === 1 ? `Hooks were skipped for a git ${verb}` : `Git hooks were skipped ${all.length} times`,
      proof: quote(`git ${verb} with ${by}`),
      show: { kind: "output", session, call },
    },
  ];
}
