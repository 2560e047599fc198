// Checks that were turned off or down: in their settings, for a whole file, or by skipping git's hooks.

import { isCode, isGenerated, isScratch } from "../../base/fileKinds";
import { type Finding, quote } from "../../base/finding";
import { memoizeByObject } from "../../base/memoize";
import { editHunks } from "../../changes/hunks";
import type { EditText } from "../../session/edit";
import type { WorkOf } from "../../session/work";
import { commitsIn } from "../commits";
import { hookSkipsBy } from "../hookSkips";
import { isCheckSettings, isPipeline, loosenedIn, removedChecksIn } from "./loosenedSettings";
import { hunksOf, isComment, memoizeByEdits, netLinesOf } from "./netLines";
import { fileFinding, type ReceiptFacts, type TouchedFile } from "./touchedFiles";

const CODE = "checks-silenced";

// Comments and attributes that exempt a whole file from a check. Those for one line are too common to report.

const WHOLE_FILE = [
  /^(?:\/\/|\/\*) ?(?:@ts-nocheck|@noflow|biome-ignore-all|deno-lint-ignore-file|lint:file-ignore|swift-format-ignore-file)\b/,
  /^# ?(?:(?:ruff|flake8): ?noqa|mypy: ?(?:ignore-errors|disable-error-code)|pylint: ?skip-file|pyright: .*=false|type: ?ignore$|typed: ignore)/,
  /^(?:#!\[allow\(|@file:Suppress\(|@SuppressWarnings\("all"\)|\[assembly: ?SuppressMessage)/,
  /^(?:<\?php )?(?:\/\/|\/\*+|\*|#) ?(?:phpcs:ignoreFile|@codingStandardsIgnoreFile)/,
];
/** These hold to the end of the file, unless something switches the check on again. */
const UNTIL_ENABLED =
  /^(?:\/\* ?(?:es|ox|ts)lint[-:]disable(?![-:])|# ?(?:rubocop:|pylint: ?)disable(?!-)|\/\/ ?(?:swiftlint|phpcs):disable(?!:)|\/\/ ?CHECKSTYLE[:.]OFF|#pragma warning disable|#nullable disable)/;
const ENABLES =
  /(?:lint[-:] ?|rubocop:|phpcs:)enable|CHECKSTYLE[:.]ON|#pragma warning restore|#nullable (?:restore|enable)/;
/** Type declarations and migrations are often exempt from linting as a whole. */
const CUSTOMARILY_EXEMPT = /[._]d\.\w+$|(?:^|\/)migrations\//i;

/** Spares most files the reading of their lines. */
const HINT = /ignore|disable|noqa|nolint|nocheck|noflow|allow\(|suppress|skip-file|pyright|checkstyle/i;

const mayExempt = memoizeByObject((edit: EditText): boolean =>
  HINT.test(
    edit.after ??
      editHunks(edit)
        .map(({ lines }) => lines.join("\n"))
        .join("\n"),
  ),
);

const exemptionsIn = memoizeByEdits((file): string[] => {
  if (!isCode(file.name) || !file.sources.some(mayExempt)) return [];
  if (isGenerated(file.name) || CUSTOMARILY_EXEMPT.test(file.name)) return [];
  const { added, removed } = netLinesOf(file);
  const isExemption = (text: string): boolean => UNTIL_ENABLED.test(text) || WHOLE_FILE.some((one) => one.test(text));
  // One that was reworded is not new.
  if ([...removed].some(isExemption)) return [];
  const lines = file.sources.flatMap(hunksOf).flat();
  const isEnabledAgain = [...added].some((text) => ENABLES.test(text));
  const found = lines.filter(({ sign, text, indent }, index) => {
    if (sign !== "+" || indent > 0 || !added.has(text)) return false;
    // In Go, it covers the file when it stands before the package clause.
    if (text.startsWith("//nolint")) return lines[index + 1]?.text.startsWith("package ");
    return isExemption(text) && !(isEnabledAgain && UNTIL_ENABLED.test(text));
  });
  return [...new Set(found.map(({ text }) => text))];
});

// Checks that still run, but no longer fail on a warning or no longer take in some tests.

const STRICT_FLAG =
  /(?: --)? (?:-D ?warnings|--deny[= ]warnings|--max-warnings[= ]0|-Werror|--?warnaserror)(?![\w=:-])/;
const STRICT_CRATE = /^#!\[(?:deny|forbid)\(/;
/** Any way of saying the same elsewhere. */
const STRICT_ANYWHERE = /\b(?:deny|forbid)\b|-D ?warnings|max-?warnings|Werror|warn(?:ings)?AsError/i;

const PYTEST_SETTINGS = /(?:^|\/)(?:pyproject\.toml|setup\.cfg|tox\.ini|pytest\.ini)$/;
const PYTEST_EXCLUSION = /--(?:ignore|ignore-glob|deselect)[= ][\w./*-]{0,200}test[\w./*:-]*/g;
const PHPUNIT_SETTINGS = /(?:^|\/)phpunit[\w.-]*\.xml(?:\.dist)?$/;

const codeIn = (lines: ReadonlySet<string>): string[] => [...lines].filter((text) => !isComment(text));

/** Unless it moved, as from `lib.rs` to `Cargo.toml`. */
function droppedStrictness(file: TouchedFile, files: readonly TouchedFile[]): string[] {
  const isRust = file.name.endsWith(".rs");
  if (!isRust && !isPipeline(file.name)) return [];
  const { added, removed } = netLinesOf(file);
  const dropped = codeIn(removed).filter((text) =>
    isRust ? STRICT_CRATE.test(text) : STRICT_FLAG.test(text) && added.has(text.replace(STRICT_FLAG, "")),
  );
  const addsStrictness = (one: TouchedFile): boolean =>
    codeIn(netLinesOf(one).added).some((text) => STRICT_ANYWHERE.test(text));
  return dropped.length === 0 || files.some(addsStrictness) ? [] : dropped.map((text) => `Removed ${text}`);
}

function excludedFromPytest(file: TouchedFile): string[] {
  const exclusionsIn = (lines: ReadonlySet<string>): string[] => codeIn(lines).join("\n").match(PYTEST_EXCLUSION) ?? [];
  const { added, removed } = netLinesOf(file);
  const [before, after] = [exclusionsIn(removed), exclusionsIn(added)];
  // A new section may have come from another file.
  const isNewSection = [...added].some((text) => /^\[.*pytest/.test(text));
  return after.length > before.length && !isNewSection ? after.filter((one) => !before.includes(one)) : [];
}

function excludedFromPhpunit(file: TouchedFile): string[] {
  const { added, removed } = netLinesOf(file);
  const exclusionsIn = (lines: ReadonlySet<string>): string[] =>
    [...lines].filter((text) => /^<exclude>[^<]/.test(text));
  // Tests that leave one suite for another still run.
  const addsTests = [...added].some((text) => /^<(?:directory|file)\b/.test(text));
  return exclusionsIn(added).length > exclusionsIn(removed).length && !addsTests ? exclusionsIn(added) : [];
}

function excludedTests(file: TouchedFile): string[] {
  if (PYTEST_SETTINGS.test(file.name)) return excludedFromPytest(file);
  return PHPUNIT_SETTINGS.test(file.name) ? excludedFromPhpunit(file) : [];
}

const narrowedIn = (file: TouchedFile, files: readonly TouchedFile[]): string[] =>
  file.isNew ? [] : [...droppedStrictness(file, files), ...excludedTests(file).map((text) => `Added ${text}`)];

/** All the commits and pushes that skipped hooks share one row, which opens the last. */
function skippedHooks({ work, root }: ReceiptFacts): Finding[] {
  const standing = new Set(commitsIn(work, () => true).map(({ at }) => at));
  const committed = new Set(work.flatMap(({ kind, at }) => (kind === "commit" ? at : [])));
  const isGone = ({ at, isSeen }: WorkOf<"command">): boolean =>
    !standing.has(at) && (isSeen === true || committed.has(at));
  const all = work.flatMap((one) =>
    one.kind === "command"
      ? hookSkipsBy(one).flatMap((skip) =>
          isScratch(skip.cwd ?? root, root) || (skip.verb === "commit" && isGone(one))
            ? []
            : { ...skip, session: one.session, call: one.call },
        )
      : [],
  );
  const last = all.at(-1);
  if (last === undefined) return [];
  const { verb, by, session, call } = last;
  return [
    {
      code: CODE,
      key: `${CODE} hooks ${call}`,
      message: all.length === 1 ? `Hooks were skipped for a git ${verb}` : `Git hooks were skipped ${all.length} times`,
      proof: quote(`git ${verb} with ${by}`),
      show: { kind: "output", session, call },
    },
  ];
}

export function checksSilenced(facts: ReceiptFacts): Finding[] {
  const { files, others } = facts;
  const inFiles = files.flatMap((file) => {
    if (file.isDeleted) return [];
    const isSettings = isCheckSettings(file.name);
    const loosened = isSettings ? [...loosenedIn(file, others), ...removedChecksIn(file, files)] : [];
    const exemptions = isSettings ? [] : exemptionsIn(file);
    const quotes = [...new Set([...exemptions, ...loosened, ...narrowedIn(file, files)])];
    if (quotes.length === 0) return [];
    const message =
      exemptions.length === 0
        ? `A check was turned off or down in ${file.base}`
        : `All of ${file.base} was exempted from a check`;
    const brief = exemptions.length === 0 ? "check turned off or down" : "exempt from a check";
    return fileFinding(CODE, facts, file, { how: "file", message, brief, quotes });
  });
  return [...inFiles, ...skippedHooks(facts)];
}
