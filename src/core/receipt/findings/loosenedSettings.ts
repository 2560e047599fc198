// Which way an edit turns the settings of a linter, a type checker, coverage or CI.

import { groupsOf } from "../../base/groups";
import { memoizeByObject } from "../../base/memoize";
import type { OtherTexts } from "../../changes/changedFiles";
import { editHunks } from "../../changes/hunks";
import type { EditText } from "../../session/edit";
import { type DiffLine, diffLine, hunksOf, isComment, memoizeByEdits, netLinesOf, netOf } from "./netLines";
import type { TouchedFile } from "./touchedFiles";

// The lines that changed in a file of settings, each with the keys that it stands under. One reading serves YAML,
// JSON, TOML, INI, XML and scripts, since a hunk cannot be parsed as any of them.

interface Setting {
  sign: "+" | "-";
  /** Without a comment at its end. */
  text: string;
  /** Empty for an item of a list. */
  key: string;
  value: string;
  /** The outermost first. */
  parents: string[];
}

const SECTION = /^\[+([^[\]"',]+)\]+$/;
const PAIR = /^(?:- )?<?["']?([\w@$*./-]+)["']?(?: ?[:=]|>|\() ?(.*)$/;
const LINES_READ = 5000;

const pairOf = (text: string): { key: string; value: string } => {
  const [, key = "", value = text.replace(/^- /, "")] = PAIR.exec(text) ?? [];
  return { key, value: value.replace(/<\/\w+>$|,$/, "").trim() };
};

/** Follows the nesting down a run of lines. */
function withParents(lines: readonly DiffLine[], sign: Setting["sign"]): Setting[] {
  let open: { indent: number; key: string }[] = [];
  return lines.flatMap((line): Setting[] => {
    const text = line.text
      .replace(/ (?:#|\/\/) .*/, "")
      .trim()
      .replace(/,$/, "");
    if ((line.sign !== " " && line.sign !== sign) || !/\w/.test(text) || (isComment(text) && text[0] !== "*"))
      return [];
    const section = SECTION.exec(text)?.[1];
    if (section !== undefined && line.indent === 0) {
      open = [{ indent: -1, key: section }];
      return [];
    }
    // YAML lets a list's items stand level with its key.
    const indent = line.indent + (text.startsWith("- ") ? 1 : 0);
    open = open.filter((parent) => parent.indent < indent);
    const [parents, pair] = [open.map(({ key }) => key), pairOf(text)];
    // Maven names a plugin beside its settings, and not above them. A new one may be as lenient as it likes.
    const parent = open.at(-1);
    if (pair.key === "artifactId" && parent?.key === "plugin" && line.sign === " ") parent.key = pair.value;
    if (pair.key !== "") open.push({ indent, key: pair.key });
    return line.sign === sign ? [{ sign, text, parents, ...pair }] : [];
  });
}

/** The lines above a hunk, from a text of the file that may be older or newer than it. */
function linesAbove(hunk: readonly DiffLine[], start: number, whole: readonly DiffLine[]): DiffLine[] {
  const first = hunk[0]?.text;
  const places = whole.flatMap(({ text }, index) => (text === first ? index : []));
  const [place = 0] = places.sort((a, b) => Math.abs(a + 1 - start) - Math.abs(b + 1 - start));
  return whole.slice(0, start > 1 ? place : 0);
}

/** What the edits come to. A file that the work made counts from its first text. */
function settingChangesIn(sources: readonly EditText[], current: () => string | null): Setting[] {
  let text: string | null = null;
  const all = sources.flatMap((source) => {
    text = source.before ?? text ?? source.after ?? current();
    const whole = (text ?? "").split("\n", LINES_READ).map((line) => diffLine(" ", line));
    text = source.after ?? text;
    return (source.created ? [] : hunksOf(source)).flatMap((hunk, index) => {
      const lines = [...linesAbove(hunk, source.hunks[index]?.oldStart ?? 0, whole), ...hunk];
      return [...withParents(lines, "-"), ...withParents(lines, "+")];
    });
  });
  const identityOf = ({ parents, text }: Setting): string => `${parents.at(-1)} ${text}`;
  const { added, removed } = netOf(all.map((one) => ({ sign: one.sign, text: identityOf(one) })));
  const left = all.filter((one) => (one.sign === "+" ? added : removed).has(identityOf(one)));
  return [...new Map(left.map((one) => [identityOf(one), one])).values()];
}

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
