// Comments and attributes that exempt a whole file from a check. Those for one line are too common to report.

import { memoizeByObject } from "../../base/memoize";
import { editHunks } from "../../changes/hunks";
import type { EditText } from "../../session/edit";
import { hunksOf, memoizeByEdits, netLinesOf } from "./netLines";
import { isCode } from "./testIdioms";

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
const GENERATED = /[._](?:gen|generated|g|pb|d|designer)\.\w+$|(?:^|\/)(?:_*generated_*|migrations|vendor)\//i;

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

export const exemptionsIn = memoizeByEdits((file): string[] => {
  if (!isCode(file.name) || !file.sources.some(mayExempt) || GENERATED.test(file.name)) return [];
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
