// Checks that still run, but no longer fail on a warning or no longer take in some tests.
import { isPipeline } from "./loosenedSettings";
import { isComment, netLinesOf } from "./netLines";
import type { TouchedFile } from "./touchedFiles";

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

export const narrowedIn = (file: TouchedFile, files: readonly TouchedFile[]): string[] =>
  file.isNew ? [] : [...droppedStrictness(file, files), ...excludedTests(file).map((text) => `Added ${text}`)];
