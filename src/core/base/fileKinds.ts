import { baseName } from "./paths";

const TEST_AFFIX = /^test_|[._-](?:test|spec)s?$/;
const TEST_FOLDER = /\/(?:tests?|__tests__|specs?|e2e|testdata|fixtures|__snapshots__)\//;
const WORKTREE = /\/\.claude\/worktrees\/[^/]+/;
const GENERATED =
  /(?:\.lock|-lock\.\w+|\/go\.sum|\.snap|\.min\.\w+|[._](?:gen|generated|pb)\.\w+|\/changelog\.md)$|\/(?:dist|build|generated|node_modules|vendor|\.changeset|\.claude)\//;

/** Plans spell paths loosely, so neither letter case nor the separator counts. */
export const spelled = (path: string): string => path.replaceAll("\\", "/").toLowerCase();

const withoutExtension = (path: string): string => baseName(path).replace(/(?<=.)\.\w+$/, "");

/** `bucket` for both `src/bucket.ts` and `test/bucket.test.ts`. */
export const stemOf = (path: string): string => withoutExtension(path).replace(TEST_AFFIX, "");

export const isTest = (path: string): boolean =>
  TEST_AFFIX.test(withoutExtension(path)) || TEST_FOLDER.test(`/${path}`);

/** What any work touches in passing: tests, lock files and generated files. The path is from the session's folder. */
export function isIncidental(path: string): boolean {
  const inWorktree = `/${path}`.split(WORKTREE).at(-1) ?? "";
  return isTest(inWorktree) || GENERATED.test(inWorktree);
}
