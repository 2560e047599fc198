// The commits and pushes of a command. Its output decides, since a pipe or a later command may hide git's exit status.
import { maskSecrets } from "../secrets";
import type { Ended, Run } from "../session/events";
import { type Invocation, invocationsIn } from "../shell";
import { clip, oneLine } from "../text";
import { SUBJECT_LIMIT, type WorkOf } from "./work";

const MAY_COMMIT = /\s(?:commit|cherry-pick|revert)\b/;
const MAKES_COMMIT = new Set(["commit", "cherry-pick", "revert"]);
const MESSAGE =
  /\bgit (?:-[Cc] \S+ ){0,8}commit\b[^\n]{0,500}? -(?:[aqs]{0,3}m|-message=?) ?(?:"\$\(cat <<-? ?['"]?\w+['"]?\s+([^\n]+)|@["']\s+([^\n]+)|"([^"\n]+)|'([^'\n]+)|([\w.:-]+))/;
const COMMITTED = /^\[(detached HEAD|[^\s\]]{1,250}) (?:\(root-commit\) )?([0-9a-f]{7,64})\] (.*)$/gm;
const NOT_COMMITTED =
  /nothing (?:added )?to commit|no changes added to commit|^(?:fatal|error): |\bhook\b.{0,40}\b(?:failed|exited)|script failed/im;
const PUSHED = /^ [ +*] ?(?:[0-9a-f]{7,64}\.{2,3}[0-9a-f]{7,64}|\[new branch\]) +(\S+) -> /gm;
const NOT_PUSHED = /\[(?:remote )?rejected\]|^(?:fatal|error): /m;
const PUSHES_NO_COMMIT = /^(?:--dry-run|-n|--delete|-d|--tags)$/;

/** Git's own verb, and what follows it. */
export function gitArguments({ program, args }: Invocation): string[] {
  const words = args.map(({ text }) => text);
  const verb = words.findIndex((word, index) => !word.startsWith("-") && !/^-[Cc]$/.test(words[index - 1] ?? ""));
  return program === "git" && verb !== -1 ? words.slice(verb) : [];
}

export function isPush(invocation: Invocation): boolean {
  const [verb, ...rest] = gitArguments(invocation);
  return verb === "push" && !rest.some((word) => PUSHES_NO_COMMIT.test(word));
}

const subjectOf = (text: string): string => clip(oneLine(maskSecrets(text)), SUBJECT_LIMIT);

export function commitsBy({ command, shell }: Run, result: Ended, at: number): WorkOf<"commit">[] {
  if (!MAY_COMMIT.test(command)) return [];
  const commits = invocationsIn(command, shell, null)
    .map(gitArguments)
    .filter(([verb = "", ...rest]) => MAKES_COMMIT.has(verb) && !rest.includes("--dry-run"));
  if (commits.length === 0) return [];
  const commit = (index: number): Pick<WorkOf<"commit">, "kind" | "at" | "amends"> => ({
    kind: "commit",
    at,
    amends: commits[index]?.includes("--amend") ?? false,
  });
  const printed = [...result.output.matchAll(COMMITTED)];
  if (printed.length > 0) {
    return printed.map(([, branch = null, sha = null, subject = ""], index) => ({
      ...commit(index),
      text: subjectOf(subject),
      sha,
      branch,
    }));
  }
  const subject = MESSAGE.exec(command)?.slice(1).find(Boolean);
  if (subject === undefined || result.kind === "failed" || NOT_COMMITTED.test(result.output)) return [];
  return [{ ...commit(0), text: subjectOf(subject), sha: null, branch: null }];
}

/** The local branches that it pushed, with `HEAD` for one that the output does not name. */
export function branchesPushedBy({ command, shell }: Run, { kind, output }: Ended): string[] {
  if (!command.includes("push") || !invocationsIn(command, shell, null).some(isPush)) return [];
  const printed = [...output.matchAll(PUSHED)].flatMap(([, branch]) => branch ?? []);
  return printed.length > 0 || kind === "failed" || NOT_PUSHED.test(output) ? printed : ["HEAD"];
}
