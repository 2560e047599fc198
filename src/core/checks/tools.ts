// The tools that check code: how each is called, and how it sums up. Patterns see trimmed lines, none of them blank.
import type { CheckKind } from "./check";

export type Language = "js" | "python" | "go" | "rust" | "java" | "dotnet" | "ruby" | "php" | "swift" | "other";

export interface Tool {
  language: Language;
  /** Matches the words that call it. */
  call: RegExp;
  kinds: CheckKind[];
  /** A formatter checks only with one of these arguments. */
  checksWith?: RegExp;
  /** With one of these arguments it only writes or lists. */
  notWith?: RegExp;
  passed?: RegExp;
  /** The first that matches decides. Its groups count the failures. */
  failed?: RegExp[];
  /** The tool exits with 0 whatever it finds. */
  ignoresStatus?: true;
  /** The tool sums up each package, so a pass says nothing of those that were cut off. */
  sumsUpParts?: true;
  /** The tool starts a browser, which a plain `test` script seldom does. */
  isEndToEnd?: true;
}

export type Summing = Pick<Tool, "passed" | "failed" | "sumsUpParts">;

type Row = [call: string, kinds: CheckKind | CheckKind[], rest?: Omit<Tool, "language" | "call" | "kinds">];

const CHECK_FLAG = /^--(?:check|diff|dry-run|verify-no-changes|lint|test)$/;
const FOUND_ERRORS = /^Found ([1-9]\d*) errors?\b(?! \(\d+ fixed)/gm;
const TS_ERRORS = [FOUND_ERRORS, /\berror TS\d+:/g];
const CARGO = {
  passed: /^Finished .*target\(s\) in /m,
  failed: [/^error: could not compile .* due to (\d+) previous/gm, /^error(?:\[E\d+\])?: /gm],
};
const MAVEN_TESTS = /^(?:\[\w+\] )?Tests run: \d+, Failures: (?!0, Errors: 0)(\d+), Errors: (\d+), Skipped: \d+$/gm;
const MAVEN = { passed: /\bBUILD SUCCESS$/m, failed: [MAVEN_TESTS, /\bBUILD FAILURE$|^\[ERROR\] .*\[Help 1\]/gm] };
const GRADLE = {
  passed: /^BUILD SUCCESSFUL\b/m,
  failed: [/^\d+ tests? completed, (\d+) failed/gm, /^BUILD FAILED\b|^FAILURE: Build |^> Task \S+ FAILED/gm],
};
const SWIFT_TESTS = {
  passed:
    /^Executed \d+ tests?, with (?:\d+ tests? skipped and )?0 failures|Test run with [1-9].* passed|TEST SUCCEEDED/m,
  failed: [
    /^Executed \d+ tests?, with (?:\d+ tests? skipped and )?([1-9]\d*) failures?(?![\s\S]{0,400}^Executed)/gm,
    /Test run with .* failed .* with (\d+) issues?/g,
    /\*\* TEST FAILED|^Test (?:Case|Suite) .* failed/gm,
  ],
};

const CUCUMBER = {
  passed: /^\d+ scenarios? \((?:\d+ skipped, )?\d+ passed\)/m,
  failed: [/^\d+ scenarios? \((?:\d+ \w+, )*(\d+) failed/gm],
};
/** The name of a file or module of tests, as in `tests/test_cart` or `cart_test`. */
const TEST_FILE = String.raw`(?:\S{0,200}[/.])?(?:test_\w{1,100}|\w{1,100}_test)`;

const ROWS: Record<Language, Row[]> = {
  js: [
    [
      "jest|(?:react-scripts|craco) test",
      "test",
      {
        passed: /^Tests: +(?:\d+ (?:skipped|todo), )*\d+ passed/m,
        failed: [
          /^Tests: +(\d+) failed/gm,
          /^Test Suites: +(\d+) failed/gm,
          /^FAIL +\S+\.\w+\b|^No tests found, .* 1|^Jest: .* threshold .* not met/gm,
        ],
      },
    ],
    [
      "vitest(?: run)?",
      "test",
      {
        passed: /^(?:Tests|Test Files) +\d+ passed/m,
        failed: [
          /^Tests +(\d+) failed/gm,
          /^(?:Test Files +(\d+) failed|Errors +(\d+) errors?$)/gm,
          /^FAIL .* > |^ERROR: Coverage for |^No test files found, .* 1/gm,
        ],
      },
    ],
    ["bun test", "test", { passed: /^0 fail$/m, failed: [/^([1-9]\d*) fail$/gm, /^\(fail\) |^# Unhandled error/gm] }],
    [
      "mocha|hardhat test",
      "test",
      { passed: /^\d+ passing\b/m, failed: [/^([1-9]\d*) failing$/gm, /^Error: No test files found/gm] },
    ],
    [
      String.raw`(?:node|tsx)(?: --\S+){0,4} --test|tap|tape`,
      "test",
      { passed: /^[#ℹ] fail 0$/m, failed: [/^[#ℹ] fail ([1-9]\d*)$/gm, /^not ok \d|^✖ failing tests:/gm] },
    ],
    ["ava", "test", { passed: /^\d+ tests? passed$/m, failed: [/^(\d+) tests? failed$/gm] }],
    ["jasmine", "test", { passed: /^\d+ specs?, 0 failures/m, failed: [/^\d+ specs?, ([1-9]\d*) failures?/gm] }],
    ["cucumber-js", "test", CUCUMBER],
    ["ng test|karma start", "test", { passed: /^TOTAL: \d+ SUCCESS/m, failed: [/^TOTAL: (\d+) FAILED/gm] }],
    ["deno test", "test", { passed: /^ok \| \d+ passed/m, failed: [/^FAILED \| .*\| (\d+) failed/gm] }],
    ["playwright test", "test", { passed: /^\d+ passed \(/m, failed: [/^(\d+) failed$/gm], isEndToEnd: true }],
    ["cypress run", "test", { passed: /All specs passed!/, failed: [/✖ +(\d+) of \d+ failed/g], isEndToEnd: true }],
    ["(?:tsc|tsgo|vue-tsc)(?=.* --noEmit)", "types", { failed: TS_ERRORS }],
    ["tsc|tsgo|vue-tsc", "build", { failed: TS_ERRORS, notWith: /^--(?:init|showConfig|clean)$/ }],
    [
      "svelte-check|(?:astro|deno|flow) check|nuxi typecheck",
      "types",
      { passed: /\bfound 0 errors/i, failed: [/^svelte-check found ([1-9]\d*) errors?/gm] },
    ],
    [
      "eslint|stylelint|(?:next|ng|expo|deno) lint|xo|standard",
      "lint",
      {
        passed: /^✖ \d+ problems? \(0 errors|No ESLint warnings or errors/m,
        failed: [/^✖ \d+ problems? \(([1-9]\d*) errors?/gm, /^\d+:\d+ +error |found too many warnings|^Oops! /gm],
      },
    ],
    [
      "biome (?:check|lint|ci|format(?!.* --write))|ultracite (?:check|lint)",
      "lint",
      { passed: /^Checked \d+ files? in /m, failed: [FOUND_ERRORS, /Some (?:errors|warnings) were emitted/g] },
    ],
    [
      "oxlint",
      "lint",
      { passed: /^Found \d+ warnings? and 0 errors/m, failed: [/^Found \d+ warnings? and ([1-9]\d*) errors?/gm] },
    ],
    [
      "prettier|oxfmt|deno fmt",
      "lint",
      {
        checksWith: /^(?:--check|-c|--list-different|-l)$/,
        passed: /^All matched files use/m,
        failed: [/Code style issues found(?: in (\d+) files)?/g],
      },
    ],
    ["markdownlint(?:-cli2?)?|knip|dprint check", "lint", { failed: [/^\S+:\d+ (?:error )?MD\d+/gm] }],
    [
      "(?:vite|next|nuxt|nuxi|astro|nest|ng|bun|parcel|react-scripts|remix|tauri) build|webpack|rollup|esbuild|tsup|tsdown",
      "build",
      {
        passed: /\bbuilt in \d|[Cc]ompiled successfully|Build success/,
        failed: [/^error during build|^Failed to compile|compiled with (\d+) errors?|Build failed|Build error/gm],
      },
    ],
  ],
  python: [
    [
      "pytest|py\\.test|hatch test",
      "test",
      {
        notWith: /^--(?:co|collect-only|fixtures)$/,
        passed: /^(?:=+ )?\d+ passed\b.* in \d/m,
        failed: [
          /^(?:=+ )?(?=\d+ \w+.* in [\d.]+s)(?:(\d+) failed\b(?:.* (\d+) errors?)?|(?:.*, )?(\d+) errors? in)/gm,
          /^(?:FAILED|ERROR) \S+\.py\b|^=+ (?:FAILURES|ERRORS) =|^ERROR: (?:file or directory )?not found/gm,
          /^FAIL Required test coverage|^ERROR: Coverage failure/gm,
        ],
      },
    ],
    [
      String.raw`unittest(?: discover)?|(?:manage\.py|django-admin) test|nose2|python[\d.]*(?: -[mu])?(?= ${TEST_FILE}(?:\.py)?(?: |$))`,
      "test",
      {
        passed: /^Ran \d+ tests? in .*\nOK\b/m,
        failed: [/^FAILED \((?=failures|errors)(?:failures=(\d+))?(?:, )?(?:errors=(\d+))?/gm],
      },
    ],
    [
      "tox|nox",
      "test",
      {
        passed: /congratulations :\)|Session \S+ was successful/,
        failed: [/evaluation failed :\(|Session \S+ failed/g],
      },
    ],
    [
      "mypy|dmypy run",
      "types",
      { passed: /^Success: no issues found/m, failed: [FOUND_ERRORS, /^\S+\.pyi?:\d+: error: /gm] },
    ],
    [
      "(?:based)?pyright",
      "types",
      { passed: /^0 errors, \d+ warning/m, failed: [/^([1-9]\d*) errors?, \d+ warning/gm] },
    ],
    ["(?:ty|pyrefly|pyre) check", "types", { failed: [/^error\[[\w-]+\]/gm] }],
    [
      "ruff format|black|isort",
      "lint",
      {
        checksWith: /^(?:--check(?:-only)?|--diff|-c)$/,
        passed: /^\d+ files? (?:already formatted|would be left unchanged)/m,
        failed: [
          /^(\d+) files? would be reformatted/gm,
          /^[Ww]ould reformat|would fail to reformat|Imports are incorrectly sorted/gm,
        ],
      },
    ],
    [
      "ruff(?: check|(?= [.-]))",
      "lint",
      {
        passed: /^All checks passed!|^Found \d+ errors? \(\d+ fixed, 0 remaining/m,
        failed: [/^Found \d+ errors? \(\d+ fixed, ([1-9]\d*) remaining/gm, /^Found (\d+) errors?\.$/gm],
      },
    ],
    [
      "flake8|pylint|pyflakes|pycodestyle|bandit",
      "lint",
      {
        passed: /rated at 10\.00\/10|^No issues identified/m,
        failed: [/^\S+\.py:\d+:\d+: [A-Z]+\d+|^>> Issue: |rated at -?\d\.\d+\/10/gm],
      },
    ],
    [
      "python[\\d.]* -m build|py_compile|compileall|(?:uv|poetry|hatch|pdm) build",
      "build",
      { passed: /^Successfully built /m },
    ],
  ],
  go: [
    [
      "go test|gotestsum|ginkgo",
      "test",
      {
        passed: /^ok\s+\S+\s+(?:\(cached\)|\d)|^PASS$|^DONE \d+ tests(?:, \d+ skipped)? in/m,
        failed: [/^DONE \d+ tests.* (\d+) failures?/gm, /^--- FAIL: ()[^\s/]+ /gm, /^FAIL(?:$|\t)|^--- FAIL: /gm],
        sumsUpParts: true,
      },
    ],
    ["go build", "build"],
    ["go vet|staticcheck|revive", "lint"],
    [
      "golangci-lint run",
      "lint",
      { passed: /^0 issues\.$/m, failed: [/^([1-9]\d*) issues:$/gm, /^\S+\.go:\d+:\d+: .* \(\w+\)$/gm] },
    ],
    [
      "gofmt|gofumpt|goimports",
      "lint",
      { checksWith: /^-s?[ld]$/, notWith: /^-w$/, failed: [/^(?:diff .*|\S+)\.go$/gm], ignoresStatus: true },
    ],
  ],
  rust: [
    ["cargo test(?=.* --no-run)|cargo build", "build", CARGO],
    [
      "cargo (?:test|t|nextest run|llvm-cov(?: test| nextest)?(?! (?:report|clean|show-env|run)))",
      "test",
      {
        passed: /^test result: ok\.|^Summary .* tests? run: \d+ passed/m,
        failed: [
          /^test result: FAILED\. \d+ passed; (\d+) failed/gm,
          /^Summary .* tests? run: (?=.* (?:failed|timed out))(?:.* (\d+) failed)?(?:.* (\d+) timed out)?/gm,
          /^test \S+ \.\.\. FAILED|^error: (?:test(?: run)? failed|could not compile|\d+ targets? failed)/gm,
        ],
        sumsUpParts: true,
      },
    ],
    ["cargo check", "types", CARGO],
    ["cargo clippy", "lint", CARGO],
    ["cargo fmt|rustfmt", "lint", { checksWith: CHECK_FLAG, failed: [/^Diff in /gm] }],
  ],
  java: [
    ["mvnw?", [], MAVEN],
    ["gradlew?", [], GRADLE],
    [
      "sbt",
      [],
      { passed: /^\[success\] /m, failed: [/^\[error\] Failed: Total \d+, Failed (\d+)/gm, /^\[error\] /gm] },
    ],
    ["javac|kotlinc", "build", { failed: [/^(\d+) errors?$/gm] }],
    ["ktlint|detekt|checkstyle", "lint", { notWith: /^(?:-F|--format)$/ }],
  ],
  dotnet: [
    [
      "dotnet (?:vs)?test",
      "test",
      {
        passed: /^Passed! +- |^Test Run Successful|^Test summary: total: \d+, failed: 0|^failed: 0\nsucceeded: /m,
        failed: [
          /^(?:Failed! +- Failed: +|Test summary: total: \d+, failed: |failed: (?=\d+\nsucceeded: ))([1-9]\d*)/gm,
          /^Test Run Failed|^Test run summary: Failed|^Failed \S+ \[\d|: error (?:CS|FS|BC|MSB|NU|NETSDK)\d+: /gm,
        ],
        sumsUpParts: true,
      },
    ],
    [
      "dotnet (?:build|publish)|msbuild",
      "build",
      {
        passed: /^Build succeeded|^0 Error\(s\)/m,
        failed: [/^([1-9]\d*) Error\(s\)|^Build failed with (\d+) error/gm, /^Build FAILED/gm],
      },
    ],
    ["dotnet format", "lint", { checksWith: CHECK_FLAG }],
  ],
  ruby: [
    [
      String.raw`rspec|rails spec(?::\w+)?`,
      "test",
      {
        passed: /^\d+ examples?, 0 failures/m,
        failed: [
          /^\d+ examples?, ([1-9]\d*) failures?/gm,
          /(?<!\d)(\d+) errors? occurred outside of/g,
          /^Failed examples:|^rspec '?\.\/\S+ # /gm,
        ],
      },
    ],
    [
      String.raw`rails test(?::(?!prepare)\w+)?|ruby(?: -I ?\S+| -w){0,4}(?= ${TEST_FILE}\.rb)`,
      "test",
      {
        passed: /^\d+ (?:runs|tests), \d+ assertions, 0 failures, 0 errors/m,
        failed: [/^\d+ (?:runs|tests), \d+ assertions, (?!0 failures, 0 errors)(\d+) failures, (\d+) errors/gm],
      },
    ],
    [
      "rubocop|standardrb",
      "lint",
      {
        passed: /inspected, (?:no offenses detected|(\d+) offenses? detected, \1 offenses? corrected)/,
        failed: [/inspected, (\d+) offenses? detected(?!, \1 offenses? corrected)/g],
      },
    ],
    ["cucumber", "test", CUCUMBER],
    ["srb tc|steep check", "types", { passed: /^No (?:errors!|type error)/m, failed: [/^Errors: (\d+)$/gm] }],
  ],
  php: [
    [
      "(?:simple-)?phpunit|paratest|pest|(?:artisan|sail) test|codecept run",
      "test",
      {
        passed: /^OK \(\d+ tests?|^OK, but |^Tests: +(?:\d+ \w+, )*\d+ passed/m,
        failed: [
          /^Tests: \d+, Assertions: \d+(?=, (?:Errors|Failures))(?:, Errors: (\d+))?(?:, Failures: (\d+))?/gm,
          /^Tests: +(?:\d+ \w+, )*(\d+) failed|^(?:FAILURES|ERRORS)!$/gm,
        ],
      },
    ],
    [
      "phpstan(?: analy[sz]e)?|psalm",
      "types",
      {
        passed: /^\[OK\] No errors|^No errors found!/m,
        failed: [/^\[ERROR\] Found (\d+) error|^(\d+) errors? found/gm],
      },
    ],
    [
      "phpcs|php -l",
      "lint",
      {
        passed: /^No syntax errors detected/m,
        failed: [/^FOUND ([1-9]\d*) ERRORS?/gm, /^Errors parsing |^PHPCBF CAN FIX /gm],
      },
    ],
    [
      "pint|php-cs-fixer fix",
      "lint",
      {
        checksWith: CHECK_FLAG,
        passed: /^Found 0 of \d+ files|^PASS .* \d+ files?$/m,
        failed: [/^FAIL .* (\d+) style issues?|^Found ([1-9]\d*) of \d+ files that can be fixed/gm],
      },
    ],
  ],
  swift: [
    ["swift test|xcodebuild(?=.* test(?:-without-building)?(?: |$))", "test", SWIFT_TESTS],
    [
      "swift build|xcodebuild",
      "build",
      {
        notWith: /^-(?:list|version|show\w+|resolvePackageDependencies)$/,
        passed: /^(?:Build|Compiling) complete!|\*\* BUILD SUCCEEDED/m,
        failed: [/\*\* BUILD FAILED/g],
      },
    ],
    [
      "swiftlint(?: lint)?|swift[ -]format lint|swiftformat(?=.* --lint)",
      "lint",
      { passed: /Found \d+ violations?, 0 serious/, failed: [/Found \d+ violations?, ([1-9]\d*) serious/g] },
    ],
  ],
  other: [
    [
      "docker(?: buildx|[ -]compose)? build|podman build|cmake --build|ninja|(?:zig|bazel) build|mix compile",
      "build",
      { failed: [/^ERROR: failed to (?:solve|build)|^ninja: build stopped/gm] },
    ],
    [
      "ctest",
      "test",
      {
        passed: /^100% tests passed/m,
        failed: [/^\d+% tests passed, ([1-9]\d*) tests? failed/gm, /^Errors while running CTest/gm],
      },
    ],
    [
      "bazel(?:isk)? test",
      "test",
      {
        passed: /^Executed \d+ out of \d+ tests?: \d+ tests? pass(?:es)?\.$/m,
        failed: [/^Executed \d+ out of .* (\d+) fails? /gm, /Build did NOT complete successfully/g],
      },
    ],
    [
      "bats|(?:mix|dart|flutter|zig) test",
      "test",
      {
        passed: /^\d+ tests?, 0 failures|All tests passed!/m,
        failed: [/^\d+ tests?, ([1-9]\d*) failures?|Some tests failed/gm],
      },
    ],
    ["(?:pre-commit|prek) run", "lint", { passed: /\.{3}Passed$/m, failed: [/\.{3}Failed()$/gm], sumsUpParts: true }],
    [
      "shellcheck|actionlint|hadolint|yamllint|tflint|(?:dart|flutter) analyze|buf lint",
      "lint",
      { failed: [/\bSC\d{4}\b(?: \(\w+\))?:/g] },
    ],
  ],
};

/** Tools with no kinds take them from their goals, as in `mvn test`. */
export const TOOLS: Tool[] = (Object.entries(ROWS) as [Language, Row[]][]).flatMap(([language, rows]) =>
  rows.map(([call, kinds, rest]) => ({
    language,
    call: new RegExp(`^(?:${call})(?= |$)`),
    kinds: [kinds].flat(),
    ...rest,
  })),
);

/**
 * The proxy rtk puts its own summary in the place of any test tool's, also where a hook added it to the command.
 * `cargo test:` and `Go test:` have been taken off its lines, as a runner's prefix is.
 */
export const RTK_TESTS: Summing = {
  passed: /^Pytest: \d+ passed|^\d+ passed\b.* (?:\(\d+ suite|in \d+ package)|^PASS \(\d+\) FAIL \(0\)/m,
  failed: [/^(?:Pytest: )?\d+ passed, ([1-9]\d*) failed|^PASS \(\d+\) FAIL \(([1-9]\d*)\)/gm],
};

/** Whether it is the tool that a command such as `cargo test` calls. */
export const isTool = (tool: Tool | null, command: string): boolean => tool?.call.test(command) ?? false;
