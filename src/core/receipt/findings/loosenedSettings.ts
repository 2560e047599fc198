// Which way an edit turns the settings of a linter, a type checker, coverage or CI.

import { groupsOf } from "../../base/groups";
import { memoizeByObject } from "../../base/memoize";
import type { OtherTexts } from "../../changes/changedFiles";
import { editHunks } from "../../changes/hunks";
import { isComment, memoizeByEdits, netLinesOf } from "./netLines";
import { type Setting, settingChangesIn } from "./settingChanges";
import type { TouchedFile } from "./touchedFiles";

/** Files that are all about checks. */
const LINTERS =
  /(?:^|\/)(?:\.?(?:eslint|oxlint|stylelint|markdownlint|pylint)(?:rc|\.config)?(?:\.\w+)?|biome\.jsonc?|[tj]sconfig[\w.-]*\.json|knip\.\w+|\.?golangci\.\w+|staticcheck\.conf|\.?(?:ruff|clippy|deny|revive)\.toml|\.flake8|\.?mypy\.ini|pyrightconfig\.json|\.coveragerc|\.?codecov\.ya?ml|\.(?:rubocop|standard)\w*\.yml|\.swiftlint\.yml|detekt\.yml|phpstan[\w.-]*\.neon(?:\.dist)?|\.?(?:psalm|phpcs|phpmd|checkstyle|pmd|spotbugs)[\w-]*\.xml(?:\.dist)?|\.globalconfig|\.shellcheckrc)$/;
const IGNORE_LISTS = /(?:^|\/)\.(?:eslint|stylelint|markdownlint|semgrep)ignore$/;
/** Files with other settings too, where only those under a checker's name count. */
const PROJECTS =
  /(?:^|\/)(?:pyproject\.toml|setup\.cfg|tox\.ini|Cargo\.toml|deno\.jsonc?|(?:jest|vitest|vite|next)\.config\.\w+|pom\.xml|build\.gradle(?:\.kts)?|Directory\.Build\.props|[^/]+\.[cfv][sb]proj|\.editorconfig)$/;
const CHECKER =
  /lint|ruff|mypy|pyright|flake8|clippy|coverage|checkstyle|spotbugs|\bpmd|surefire|maven\.test|testFailureIgnore|NoWarn|Warnings|Nullable|Analyzers|dotnet_|ignore(?:Failures|BuildErrors)|skipTests|failOn/i;
/** Files that say which checks run. */
const PIPELINES =
  /(?:^|\/)(?:\.github\/workflows\/[^/]+|\.gitlab-ci\.yml|\.circleci\/config\.yml|azure-pipelines\.yml|Jenkinsfile|\.husky\/[\w-]+|\.pre-commit-config\.yaml|\.?lefthook\.yml|package\.json|composer\.json|Makefile|[jJ]ustfile|\.?mise\.toml)$/;
const CHECK =
  /\b(?:tests?|lint|check|type-?check|tsc|eslint|biome|vitest|jest|pytest|ruff|mypy|flake8|pyright|vet|clippy|rubocop|rspec|phpstan|phpunit|psalm|swiftlint|verify)\b/i;

const EXCLUDES =
  /exclu|ignor|disable|(?<!dis)allow(?:ed|list|-list)?$|whitelist|skip|suppress|omit|nowarn|NotAsErrors/i;
const INCLUDES = /^(?:enable|(?:extend-)?select|extends|opt_in_rules|only_rules)$/;
/** Nobody means to check these. */
const OUTPUT =
  /\b(?:node_modules|dist|build|out|target|coverage|vendor|generated|gen|tmp|worktrees|venv)\b|(?:^|["'/!])\.\w+(?:\/|["']|$)/;
const OFF = /^\[?["']?(?:off|allow|none|silent|ignore|disable)\b/i;
const WARNS = /^\[?["']?(?:warn|warning|info|suggestion|basic|1)\b/i;
const FAILS = /^\[?["']?(?:error|deny|forbid|strict|2)\b/i;
const STRICTNESS =
  /^(?:enabled?$|recommended$|strict|no(?:Implicit|Unused|Unchecked|Fallthrough)|exactOptional|checkJs|disallow_|warn_|check_untyped|TreatWarningsAs|(?:all)?warningsAsErrors|Run\w*Analyzers|EnableNET|EnforceCodeStyle|failOn|abortOnError|report[A-Z])/i;
const LENIENCE =
  /^(?:ignore[_A-Z]|skipLibCheck|skipTests|(?:[\w.]+\.)?skip$|testFailureIgnore|suppress|allow(?:Un|_un))/;
const FLOORS = /^(?:level|lines|branches|functions|statements|fail[_-]under|minimum\w*|target)$/i;
const CEILINGS = /max|line[-_]length|complexity|threshold|errorLevel/i;
/** PHPStan's `max` is this level or a higher one, by its version. */
const MAX_LEVEL = 9;
const TOLERATES = /^(?:continue-on-error|continueOnError|allow_failure): true|^if: (?:\$\{\{ )?false/;
const SWALLOWS = /\|\| (?:true|exit 0|:)|--exit-zero|--issues-exit-code[= ]0|-DskipTests/;

export const isPipeline = (name: string): boolean => PIPELINES.test(name);

export const isCheckSettings = (name: string): boolean =>
  LINTERS.test(name) || IGNORE_LISTS.test(name) || PROJECTS.test(name) || PIPELINES.test(name);

const numberIn = (setting: Setting | undefined): number =>
  Number(/^["']?([\d.]+)%?["']?$/.exec(setting?.value ?? "")?.[1]);
const placeOf = ({ parents, key }: Setting): string => `${parents.at(-1)} ${key}`;
const isFlag = ({ value }: Setting): boolean => /^(?:true|false)$/i.test(value);

/** `other` is the same key on the other side of the change. */
function isTurnedDown(one: Setting, other: Setting | undefined): boolean {
  const { key, value } = one;
  if (one.sign === "-") return other === undefined && STRICTNESS.test(key) && /^true$/i.test(value);
  if (/^false$/i.test(value)) return STRICTNESS.test(key);
  if (/^true$/i.test(value)) return LENIENCE.test(key);
  if (key !== "" && OFF.test(value)) return !OFF.test(other?.value ?? "") && key !== "default";
  if (FAILS.test(other?.value ?? "") && (WARNS.test(value) || value === "0")) return true;
  if (key === "level" && other?.value === "max") return numberIn(one) < MAX_LEVEL;
  return FLOORS.test(key) ? numberIn(one) < numberIn(other) : CEILINGS.test(key) && numberIn(one) > numberIn(other);
}

/** The items that made lists of exclusions longer, or lists of rules shorter. A renamed item does neither. */
function listChanges(changes: readonly Setting[]): Setting[] {
  const listOf = ({ parents, key }: Setting): string | undefined =>
    [...parents, key].find((name) => EXCLUDES.test(name)) ??
    [key || (parents.at(-1) ?? "")].find((name) => INCLUDES.test(name));
  const size = ({ value }: Setting): number =>
    value.split(/[,;]/).filter((item) => /\w/.test(item) && !OUTPUT.test(item)).length;
  const items = changes.filter((one) => listOf(one) !== undefined && !isFlag(one) && size(one) > 0);
  return groupsOf(items, listOf).flatMap((list) => {
    const growth = list.reduce((sum, one) => sum + (one.sign === "+" ? size(one) : -size(one)), 0);
    const sign = list.some((one) => EXCLUDES.test(listOf(one) ?? "")) ? "+" : "-";
    return (sign === "+" ? growth > 0 : growth < 0) ? list.filter((one) => one.sign === sign) : [];
  });
}

function loosenedSettings(changes: readonly Setting[]): Setting[] {
  const bySide = new Map(changes.map((one) => [one.sign + placeOf(one), one]));
  const otherOf = (one: Setting): Setting | undefined => bySide.get((one.sign === "+" ? "-" : "+") + placeOf(one));
  return [...new Set([...changes.filter((one) => isTurnedDown(one, otherOf(one))), ...listChanges(changes)])];
}

/** Checks that were there before, and can no longer fail the run. */
function toleratedFailures(file: TouchedFile): string[] {
  const { added, removed } = netLinesOf(file);
  const besideOlderCheck = file.sources.flatMap((source) =>
    editHunks(source).flatMap(({ lines }) => {
      const texts = lines.map((line) => line.slice(1).trim());
      const isOlderCheck = (text: string, index: number): boolean =>
        lines[index]?.[0] !== "+" && !added.has(text) && CHECK.test(text);
      // A new step or job may be as lenient as it likes.
      const isNewStep = texts.some((text, index) => lines[index]?.[0] === "+" && /^(?:- |runs-on:|script:)/.test(text));
      return texts.some(isOlderCheck) && !isNewStep
        ? texts.filter((text) => added.has(text) && TOLERATES.test(text))
        : [];
    }),
  );
  const wasStrict = [...removed].some((text) => CHECK.test(text) && !SWALLOWS.test(text));
  return [...besideOlderCheck, ...[...added].filter((text) => wasStrict && CHECK.test(text) && SWALLOWS.test(text))];
}

const loosenedBy = memoizeByObject((others: OtherTexts) =>
  memoizeByEdits((file): string[] => {
    const { name, path, sources, isNew } = file;
    if (PIPELINES.test(name)) return isNew ? [] : toleratedFailures(file);
    if (IGNORE_LISTS.test(name)) {
      const { added, removed } = netLinesOf(file);
      const patterns = [...added].filter((text) => !/^[#!]/.test(text) && !OUTPUT.test(text));
      return patterns.length > removed.size ? patterns : [];
    }
    const changes = settingChangesIn(sources, () => others.current(path)).filter(
      ({ parents, key }) => LINTERS.test(name) || CHECKER.test([...parents, key].join(" ")),
    );
    return loosenedSettings(changes).map(
      ({ sign, text, key, value, parents }) =>
        `${sign === "+" ? "Added" : "Removed"} ${key === "" && parents.length > 0 ? `${parents.at(-1)}: ${value}` : text}`,
    );
  }),
);

export const loosenedIn = (file: TouchedFile, others: OtherTexts): string[] => loosenedBy(others)(file);

/** A line that runs a check, unlike one that names a job or a dependency. */
const runsCheck = (text: string): boolean =>
  !isComment(text) &&
  CHECK.test(text) &&
  /^(?:- )?(?:run: |uses: |id: |(?:npm|npx|pnpm|yarn|bunx?|go|cargo|make|mise|uv|python3?|bundle|dotnet|mvn|swift|\.\/\w+) )/.test(
    text,
  );

/** The checks that CI or a hook no longer runs, unless any other was put in their place. */
export function removedChecksIn(file: TouchedFile, files: readonly TouchedFile[]): string[] {
  if (!PIPELINES.test(file.name)) return [];
  const removed = [...netLinesOf(file).removed].filter(runsCheck);
  const addsCheck = (one: TouchedFile): boolean =>
    PIPELINES.test(one.name) && [...netLinesOf(one).added].some((text) => !isComment(text) && CHECK.test(text));
  return removed.length === 0 || files.some(addsCheck) ? [] : removed.map((text) => `Removed ${text}`);
}
