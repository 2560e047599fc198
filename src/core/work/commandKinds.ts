// What a command line is for. Every logged command passes through here, so it goes by patterns and parses nothing.

const LOOKS =
  /^(?:cd|ls|cat|head|tail|wc|grep|rg|find|fd|tree|pwd|which|echo|printf|sleep|sort|uniq|cut|jq|awk|diff|stat|file|true|sed -n|git (?:-C \S+ )?(?:status|log|diff|show|branch|blame|grep|rev-parse|ls-files|fetch|add|push)|gh|glab)(?:\s|$)/;
const REDIRECTION = /(?:^|\s)>>? ?(?!\/dev\/|&)\S/;
const CHANGES_FILES = /^(?:(?:git )?(?:mv|rm)|cp|touch|mkdir|tee|ln|patch|(?:sed|perl)\b.* -\w*i)\b/;
const TESTS =
  /^(?:\S+ ){0,4}?(?:tests?(?::\S+)?|pytest|vitest|jest|mocha|rspec|phpunit|ctest|tox|unittest|nextest)(?:\s|$)/;
const INSTALLS =
  /^(?:(?:uv|python3? -m) )?(?:npm|pnpm|yarn|bun|pip3?|pipx|uv|poetry|cargo|gem|bundle|brew|go) (?:install|add|i|uninstall|remove)\b/;
const CHECKS = /^(?:\S+ ){0,4}?(?:lint|fmt|format|build|check|typecheck|tsc|vet|clippy|biome|eslint|ruff|mypy)\b/;

/** The simple commands of a line, without their leading variables. */
export const partsOf = (command: string): string[] =>
  command
    .replace(/"[^"\n]*"|'[^'\n]*'/g, (quoted) => quoted.replace(/[&|;>]/g, " "))
    .split(/&&|\|\|?|[;\n]/)
    .map((part) => part.trim().replace(/^(?:\w+=\S* +)+/, ""))
    .filter(Boolean);

/** The words of a command that name what it changes, and not what it only reads. */
export function targetsOf(part: string): string[] {
  const [own = "", ...redirected] = part.split(/\s\d?>>? ?/);
  const operands = CHANGES_FILES.test(own) ? own.trim().split(/\s+/) : [];
  return [
    ...(/^(?:cp|ln) /.test(own) ? operands.slice(-1) : operands),
    ...redirected.map((rest) => rest.split(" ")[0] ?? ""),
  ];
}

export const onlyLooks = (part: string): boolean => LOOKS.test(part) && !REDIRECTION.test(part);

export const runsTests = (part: string): boolean =>
  TESTS.test(part) && ![LOOKS, CHANGES_FILES, INSTALLS, /^(?:test|git) /].some((other) => other.test(part));

export const runsChecks = (part: string): boolean =>
  runsTests(part) || (CHECKS.test(part) && !LOOKS.test(part) && !INSTALLS.test(part));
