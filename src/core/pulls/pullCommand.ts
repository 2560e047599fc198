import type { Invocation, ShellWord } from "../shell";
import { CONVENTIONS, forgeWhere } from "./conventions";
import type { CliConventions, ForgeKind, Subcommand } from "./conventions/conventions";
import { type PullRef, parsePullUrl } from "./reference";
import type { RepositoryHint } from "./remote";

/** Where a command ran, and what it said of the repository. */
export interface Place extends RepositoryHint {
  cwd: string | null;
}

/** One call of `gh pr` or `glab mr`. */
export interface PullCommand {
  forge: ForgeKind;
  effect: Subcommand["effect"];
  /** Null when it has no argument, and so means the current branch's. */
  named: (PullRef | number)[] | null;
  /** Null when a variable hides the repository. */
  place: Place | null;
  /** Whether the first address that it prints is its pull request's. */
  printsUrl: boolean;
}

interface Arguments {
  /** Null for a word that cannot be relied on. */
  operands: (string | null)[];
  flags: Map<string, string | null>;
}

const REPOSITORY_FLAG = /^(?:-R|--repo)/;
const LIST_LIMIT = 100;
const ADDRESS = /^[\w.:@/-]*$/;
const literally = (word: ShellWord | undefined): string | null => (word?.literal ? word.text : null);

/** `-sd` is two flags, and `-Racme/api` and `--repo=acme/api` are one with its value. */
function flagsIn(text: string, { valued }: Subcommand): { names: string[]; value: string | undefined } {
  const [, flag = "", value] = /^([^=]*)(?:=(.*))?$/s.exec(text) ?? [];
  if (flag.startsWith("--")) return { names: [flag], value };
  const names = flag
    .slice(1)
    .split("")
    .map((letter) => `-${letter}`);
  const count = names.findIndex((name) => valued.includes(name)) + 1;
  return count === 0 || count === names.length
    ? { names, value }
    : { names: names.slice(0, count), value: text.slice(count + 1) };
}

function readArguments(words: readonly ShellWord[], subcommand: Subcommand): Arguments {
  const { operands, flags }: Arguments = { operands: [], flags: new Map() };
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (word.text === "--") operands.push(...rest.splice(0).map(literally));
    else if (!/^-./s.test(word.text)) operands.push(literally(word));
    else {
      const { names, value } = flagsIn(word.text, subcommand);
      for (const name of names) flags.set(name, "");
      const last = names.at(-1) ?? "";
      if (value !== undefined) flags.set(last, word.literal ? value : null);
      else if (subcommand.valued.includes(last)) flags.set(last, literally(rest.shift()));
      else if (!subcommand.switches.includes(last) && rest[0]?.text.startsWith("-") === false) {
        // The word after an unknown flag may be its value.
        rest.shift();
        operands.push(null);
      }
    }
  }
  return { operands, flags };
}

/** Empty when it is set under none of its names, and null when it is set to something unusable. */
function setting(names: readonly string[], values: ReadonlyMap<string, string | null>): string | null {
  const value = values.get(names.find((name) => values.has(name)) ?? "");
  if (value === undefined) return "";
  // An address may carry a password, which must not be kept.
  return value !== null && ADDRESS.test(value) ? value.replace(/\/\/[^/]*@/, "//") : null;
}

function placeOf({ cwd, env }: Invocation, { flags }: Arguments, cli: CliConventions): Place | null {
  const flagged = setting(["-R", "--repo"], flags);
  const repository = flagged === "" ? setting([cli.repositoryVariable], env) : flagged;
  const host = setting(cli.hostVariables, env);
  return repository === null || host === null ? null : { cwd, repository: repository || null, host: host || null };
}

function pullsNamed(operands: Arguments["operands"], { several }: Subcommand, forge: ForgeKind): (PullRef | number)[] {
  const words = several ? operands.flatMap((operand) => operand?.split(",") ?? []) : operands.slice(0, 1);
  return words.slice(0, LIST_LIMIT).flatMap((word): PullRef | number | [] => {
    const number = CONVENTIONS[forge].cli.number.exec(word ?? "")?.[1];
    if (number !== undefined) return Number(number);
    const pull = parsePullUrl(word ?? "");
    return pull?.forge === forge ? pull : [];
  });
}

/** Takes out the next word that is not `-R`, which may stand anywhere. */
function takeVerb(words: ShellWord[]): string {
  let index = 0;
  while (REPOSITORY_FLAG.test(words[index]?.text ?? ""))
    index += /^(?:-R|--repo)$/.test(words[index]?.text ?? "") ? 2 : 1;
  return literally(words.splice(index, 1)[0]) ?? "";
}

/** With other fields, or with comments alone, a view's first address is one that somebody mentioned. */
function viewsOwnUrl({ flags, operands }: Arguments, { flagsWithoutUrl }: CliConventions): boolean {
  const commentsAlone = flagsWithoutUrl.some((flag) => flags.has(flag));
  const fields = flags.has("--json") ? (flags.get("--json") ?? "") : "url";
  return operands.length === 0 && !commentsAlone && fields.split(",").includes("url");
}

export function readPullCommand(invocation: Invocation): PullCommand | null {
  const forge = forgeWhere(({ cli }) => cli.program === invocation.program);
  if (forge === undefined) return null;
  const { cli } = CONVENTIONS[forge];
  const words = [...invocation.args];
  if (takeVerb(words) !== cli.noun) return null;
  const verb = takeVerb(words);
  const subcommand = cli.subcommands.get(verb);
  if (subcommand === undefined) return null;
  const given = readArguments(words, subcommand);
  const has = (...names: string[]): boolean => names.some((name) => given.flags.has(name));
  const inBrowser = has("-w", "--web");
  if (has("-h", "--help", "--dry-run") || (inBrowser && subcommand.effect === "creates")) return null;
  const action = cli.nestedSubcommands.get(`${verb} ${given.operands[0]}`);
  const operands = given.operands.slice(action?.words);
  const effect = inBrowser ? "views" : (action ?? subcommand).effect;
  return {
    forge,
    effect,
    named: operands.length === 0 || effect === "creates" ? null : pullsNamed(operands, subcommand, forge),
    place: placeOf(invocation, given, cli),
    printsUrl: effect === "creates" || (/^(?:view|show)$/.test(verb) && viewsOwnUrl(given, cli)),
  };
}
