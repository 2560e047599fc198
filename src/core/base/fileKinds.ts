// What kind of file a path names: code, a test, something generated, or scratch.
import { baseName, isWithin } from "./paths";

const CODE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|py|go|rs|java|kts?|scala|groovy|cs|fs|vb|rb|php|swift|dart|exs?|c|cc|cpp|h|sh|bats)$/i;
const TEST_NAME =
  /(?:[._-](?:tests?|spec|cy|e2e-spec)|(?:^|\/)tests?)\.\w+$|(?:^|\/)test_[^/]+\.(?:py|rb|c|cc|cpp)$|(?:Tests?\d*|[a-z]IT)\.(?:java|kt|scala|groovy|cs|fs|vb|php|swift)$|\.bats$/;
/** Where every file is a test, whatever its name. */
const TEST_FOLDER = /(?:^|\/)(?:__tests__\/.+\.[cm]?[jt]sx?|tests\/[^/]+\.rs|test\/[^/]+\.[cm]?js)$/;
const FOLDER_OF_TESTS = /(?:^|\/)(?:tests|__tests__|src\/test)$|\.\w*Tests$/;
const SUPPORT_FOLDER =
  /(?:^|[/.])(?:tests?|__tests__|__mocks__|specs?|e2e|testutils?|testdata|fixtures|__snapshots__)\//i;
const DATA_FOLDER = /(?:^|\/)(?:testdata|_*fixtures?_*|node_modules|vendor)\//;
const SUPPORT_NAME = /(?:^|\/)(?:setup|helpers?|utils?|common)\.\w+$/;

export const isCode = (name: string): boolean => CODE.test(name);

export const isTestFile = (name: string): boolean =>
  isCode(name) &&
  !DATA_FOLDER.test(name) &&
  (TEST_NAME.test(name) || (TEST_FOLDER.test(name) && !SUPPORT_NAME.test(name)));

/** By its name alone, so not `test` or `spec`, which may as well be a program or documents. */
export const isTestFolder = (name: string): boolean => FOLDER_OF_TESTS.test(name) && !DATA_FOLDER.test(name);

/** Rust keeps unit tests beside the code. */
export const mayHoldTests = (name: string): boolean => isTestFile(name) || name.endsWith(".rs");

export const isProductCode = (name: string): boolean => isCode(name) && !isTestFile(name) && !SUPPORT_FOLDER.test(name);

const TEST_AFFIX = /^test_|[._-](?:test|spec)s?$/;

/** Plans spell paths loosely, so neither letter case nor the separator counts. */
export const spelled = (path: string): string => path.replaceAll("\\", "/").toLowerCase();

/** `bucket` for both `src/bucket.ts` and `test/bucket.test.ts`. */
export const stemOf = (path: string): string =>
  baseName(path)
    .replace(/(?<=.)\.\w+$/, "")
    .replace(TEST_AFFIX, "");

/** A test file, or what supports one, such as a helper or a fixture. */
export const isTest = (path: string): boolean => TEST_NAME.test(path) || SUPPORT_FOLDER.test(path);

const GENERATED = /[._](?:gen|generated|g|pb|designer)\.\w+$|(?:^|\/)(?:_*generated_*|vendor)\//i;

/** Source that a tool wrote or copied in. */
export const isGenerated = (path: string): boolean => GENERATED.test(path);

/** What a build or a package manager makes again. */
const BUILD_OUTPUT =
  /(?:^|\/)(?:node_modules|dist|build|out|target|coverage|__pycache__|\.(?:git|next|turbo|venv|\w*cache)|\.DS_Store)(?:\/\*)?$|\/(?:node_modules|\.git)\//;

export const isBuildOutput = (path: string): boolean => BUILD_OUTPUT.test(path);

const BY_PRODUCT =
  /(?:\.lock|-lock\.\w+|\/go\.sum|\.snap|\.min\.\w+|\/changelog\.md)$|\/(?:dist|build|node_modules|\.changeset|\.claude)\//;

/** What any work touches in passing: tests, lock files and generated files. The path is from the session's folder. */
export function isIncidental(path: string): boolean {
  const inWorktree = `/${withoutWorktree(path)}`;
  return isTest(inWorktree) || isGenerated(inWorktree) || BY_PRODUCT.test(inWorktree);
}

const TEMPORARY = /^(?:\/private)?\/(?:tmp|var\/folders|var\/tmp)\/|[\\/]AppData[\\/]Local[\\/]Temp[\\/]/i;

/** A path in the system's temporary folder is scratch, unless the project at `root` is there too. */
export const isScratch = (path: string, root?: string): boolean =>
  TEMPORARY.test(`${path}/`) && (root === undefined || !isWithin(path, root));

/** A name from the repository's root, also for a file in a worktree that Claude Code made inside the repository. */
export const withoutWorktree = (name: string): string =>
  name.replace(/^(?:.*[\\/])?\.claude[\\/]worktrees[\\/][^\\/]+[\\/]/, "");
