// The programs that run a check for the agent: wrappers of another command, and runners of a project's own scripts.
import type { CheckKind } from "./check";
import type { Language } from "./tools";

export interface Runner {
  call: RegExp;
  /** Null when it serves any. */
  language: Language | null;
  /** What follows it: a command, the name of one script or else a command, or the names of several tasks. */
  takes: "command" | "script" | "tasks";
  /** The runner's flags that take a value, besides those that name a folder or a package. */
  valued?: RegExp;
  /** Words of its own before the command, such as a container's name. */
  operands?: number;
  /** All up to a `--` is its own. */
  endsWithDashes?: true;
}

const row = (call: string, takes: Runner["takes"], language: Runner["language"], rest?: Partial<Runner>): Runner => ({
  call: new RegExp(`^(?:${call})(?= |$)`),
  takes,
  language,
  ...rest,
});

export const RUNNERS: Runner[] = [
  row("npx|pnpx|bunx|bun x|corepack|c8|nyc|cross-env|dotenv", "command", null, { valued: /^(?:-[pe]|--package)$/ }),
  row("(?:uv|poetry|pipenv|pdm|hatch|rye|pixi|conda|pipx|coverage) run|uvx|uv tool run", "command", null, {
    valued: /^(?:--(?:with|extra|group|python|from|env-file|name)|-[np])$/,
  }),
  row(String.raw`python[\d.]*|py|php|ruby -S`, "command", null, { valued: /^-[WXd]$/ }),
  row("(?:bundle|asdf|rbenv) exec|go tool|xcrun|xvfb-run|sail|gtimeout \\S+", "command", null),
  row("mise (?:exec|x)|(?:doppler|op|infisical|dotenvx|devbox) run", "command", null, { endsWithDashes: true }),
  row("rtk(?: (?:test|err|proxy|summary))?|env|time|timeout \\S+|bash|sh|zsh", "command", null),
  row("docker(?:[ -]compose(?: -f \\S+)?)? (?:exec|run)", "command", null, {
    valued: /^(?:-[euvp]|--(?:env|user|volume|network|name))$/,
    operands: 1,
  }),
  row("npm|pnpm|yarn|bun|deno task|node --run", "script", "js"),
  row("turbo|nx|lerna", "tasks", "js", { valued: /^--(?:concurrency|base|parallel)$/ }),
  row("composer", "script", "php"),
  row("rake", "tasks", "ruby"),
  row("poe", "script", "python"),
  row("mise|just|cargo (?:make|xtask)", "script", null),
  row("g?make|task|mage", "tasks", null, { valued: /^-[fj]$/ }),
];

/** Whether all these words are a wrapper's own, so that the next one names the program. */
function onlyWraps({ takes, call, valued, operands = 0 }: Runner, words: readonly string[]): boolean {
  const name = takes === "command" ? call.exec(words.join(" "))?.[0] : undefined;
  if (name === undefined) return false;
  const rest = words.slice(name.split(" ").length);
  return rest.filter((word, index) => !/^-|=/.test(word) && !valued?.test(rest[index - 1] ?? "")).length <= operands;
}

/** Git's own verb and what follows it, also behind a runner such as `rtk`. Empty for any other command. */
export function gitArguments(command: readonly string[]): string[] {
  const git = command.indexOf("git");
  if (git === -1 || (git > 0 && !RUNNERS.some((runner) => onlyWraps(runner, command.slice(0, git))))) return [];
  const words = command.slice(git + 1);
  const verb = words.findIndex((word, index) => !word.startsWith("-") && !/^-[Cc]$/.test(words[index - 1] ?? ""));
  return verb === -1 ? [] : words.slice(verb);
}

/** Between a runner and what it runs. */
export const RUNNER_VERB = /^(?:run|run-script|run-many|affected|exec|dlx|recursive|workspaces|foreach)$/;
export const FOLDER_FLAG = /^(?:-C|--(?:cwd|dir|prefix|directory|project|working-dir|package-path))$/;
export const PACKAGE_FLAG = /^(?:-F|--(?:filter|workspace|scope|package|projects)|workspace)$/;

const KIND_WORDS: [CheckKind, RegExp][] = [
  ["types", /^(?:typecheck|typechecks|types?|typing|tsc|mypy|pyright|phpstan|analy[sz]e)$/],
  ["lint", /^(?:\w*lint|lint\w+|vet|clippy|biome|ruff|rubocop|checkstyle|detekt|knip)$/],
  ["test", /^(?:t|tests?|specs?|e2e|pytest|jest|vitest|unittest|coverage|cov|integration)$/],
  ["build", /^(?:build|compile|assemble)$/],
];
const IS_FILE = /\/|\.[cm]?[jt]sx?$/;
const FORMATS = /^(?:fmt|format|prettier|spotless)$/;
const VAGUE = /^(?:check|checks|verify|validate|ci|all|precommit|qa|preflight)$/;
/** As in `test:watch`, `gen:types` and `build-clean`. */
const NO_CHECK = /^(?:watch|dev|serve|start|clean|gen|generate|install|setup|seed|deploy|up|down|ui|open|report|list)$/;
/** These words of a script's name do not narrow what a script checks. */
const NEUTRAL = /^(?:tests?|specs?|lint|types?|typecheck|tsc|build|fix|run|full|coverage|cov|race|verbose|sh)$/;

export interface ScriptName {
  /** Empty for a formatter that writes. Null when only the output can tell. */
  kinds: CheckKind[] | null;
  /** What is left of its name, such as `e2e` of `test:e2e`. */
  variant: string;
}

/** What a script, task or goal is for, going by its name. Null when it is no check. */
export function readScriptName(name: string): ScriptName | null {
  const words = name
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .split(/[\s:._#-]+/)
    .filter(Boolean);
  if (IS_FILE.test(name) || words.some((word) => NO_CHECK.test(word))) return null;
  const variant = words.filter((word) => !NEUTRAL.test(word) && !VAGUE.test(word)).join(":");
  if (words.some((word) => FORMATS.test(word))) return { kinds: words.includes("check") ? ["lint"] : [], variant };
  const [kind] = words.flatMap((word) => KIND_WORDS.find(([, pattern]) => pattern.test(word))?.[0] ?? []);
  if (kind !== undefined) return { kinds: [kind], variant };
  return words.every((word) => VAGUE.test(word)) && words.length > 0 ? { kinds: null, variant } : null;
}
