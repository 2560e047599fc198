import { describe, expect, test } from "vitest";
import { readChecks } from "../../../src/core/checks/readChecks";

/** Behind a pipe, so that only the output can tell. */
const piped = (command, output) =>
  readChecks({ command: `${command} 2>&1 | tail -20`, shell: "bash" }, "/app", {
    succeeded: true,
    output,
    isWhole: true,
  });

// The command, its kinds, what it prints when it passes and when it fails, and the count of failures.
const TOOLCHAINS = {
  JavaScript: [
    [
      "npx jest",
      "test",
      "Tests:       1 skipped, 4 passed, 5 total",
      "Test Suites: 1 failed, 1 total\nTests:       2 failed, 3 passed, 5 total",
      2,
    ],
    [
      "pnpm exec vitest run",
      "test",
      " Test Files  2 passed (2)\n      Tests  9 passed (9)",
      "      Tests  3 failed | 6 passed (9)",
      3,
    ],
    ["bun test", "test", " 4 pass\n 0 fail", " 3 pass\n 1 fail", 1],
    ["yarn mocha", "test", "  5 passing (12ms)", "  3 passing (12ms)\n  2 failing", 2],
    ["node --test", "test", "ℹ pass 3\nℹ fail 0", "# pass 2\n# fail 1", 1],
    ["npx playwright test", "test", "  1 flaky\n  4 passed (3.1s)", "  2 failed\n  4 passed (3.1s)", 2],
    ["deno test", "test", "ok | 2 passed | 0 failed (4ms)", "FAILED | 1 passed | 1 failed (4ms)", 1],
    ["npx tsc --noEmit", "types", "", "src/a.ts(1,7): error TS2322: Type 'string' is not assignable", null],
    ["npx eslint .", "lint", "✖ 2 problems (0 errors, 2 warnings)", "✖ 5 problems (4 errors, 1 warning)", 4],
    [
      "npx prettier --check .",
      "lint",
      "All matched files use Prettier code style!",
      "[warn] Code style issues found in 3 files.",
      3,
    ],
    ["npm run build", "build", "✓ built in 1.20s", "error during build:\nCould not resolve", null],
  ],
  Python: [
    [
      "uv run --with httpx pytest -q",
      "test",
      "4 passed, 1 warning in 0.12s",
      "=== 2 failed, 3 passed, 1 error in 0.31s ===",
      3,
    ],
    [
      ".venv/bin/python -m pytest",
      "test",
      "===== 1 passed, 1 xfailed in 1.02s =====",
      "===== 4 passed, 2 errors in 0.10s =====",
      2,
    ],
    [
      "python3 -m unittest",
      "test",
      "Ran 3 tests in 0.001s\n\nOK (skipped=1)",
      "Ran 3 tests in 0.001s\n\nFAILED (failures=1, errors=1)",
      2,
    ],
    ["python manage.py test", "test", "Ran 1 test in 0.2s\n\nOK", "FAILED (errors=3)", 3],
    [
      "tox -e py312",
      "test",
      "  congratulations :) (2.1 seconds)",
      "2 failed, 1 passed in 0.1s\n  evaluation failed :( (2.1 seconds)",
      null,
    ],
    [
      "poetry run mypy src",
      "types",
      "Success: no issues found in 4 source files",
      "Found 2 errors in 1 file (checked 4 source files)",
      2,
    ],
    ["pyright", "types", "0 errors, 1 warning, 0 informations", "1 error, 0 warnings, 0 informations", 1],
    [
      "ruff check --fix .",
      "lint",
      "Found 2 errors (2 fixed, 0 remaining).",
      "Found 3 errors (2 fixed, 1 remaining).",
      1,
    ],
    [
      "black --check .",
      "lint",
      "3 files would be left unchanged.",
      "1 file would be reformatted, 2 files would be left unchanged.",
      1,
    ],
    ["flake8", "lint", "", "./a.py:1:1: F401 'os' imported but unused", null],
  ],
  Go: [
    [
      "go test ./...",
      "test",
      "ok  \tshop/cart\t0.01s",
      "--- FAIL: TestA (0.00s)\n    --- FAIL: TestA/b (0.00s)\nFAIL\nok  \tshop/cart\t0.01s",
      1,
    ],
    ["go build ./...", "build", "", "# shop\n./main.go:4:2: undefined: total", null],
    ["golangci-lint run", "lint", "0 issues.", "2 issues:\n* errcheck: 2", 2],
    ["gofmt -l .", "lint", "", "cart/cart.go", null],
  ],
  Rust: [
    [
      "cargo +nightly test",
      "test",
      "test result: ok. 3 passed; 0 failed; 0 ignored",
      "test result: ok. 1 passed; 0 failed\ntest result: FAILED. 1 passed; 2 failed; 0 ignored",
      2,
    ],
    [
      "cargo nextest run",
      "test",
      "Summary [   0.02s] 4 tests run: 4 passed, 0 skipped",
      "Summary [   0.02s] 4 tests run: 3 passed, 1 failed, 0 skipped",
      1,
    ],
    [
      "cargo check",
      "types",
      "    Finished `dev` profile [unoptimized] target(s) in 0.4s",
      "error: could not compile `shop` (lib) due to 2 previous errors",
      2,
    ],
    [
      "cargo clippy -- -D warnings",
      "lint",
      "    Finished `dev` profile target(s) in 1s",
      "error: unneeded `return` statement",
      null,
    ],
    ["cargo fmt --check", "lint", "", "Diff in /app/src/lib.rs:1:", null],
  ],
  Java: [
    [
      "./mvnw clean test",
      "test",
      "[INFO] BUILD SUCCESS",
      "[ERROR] Tests run: 2, Failures: 1, Errors: 0, Skipped: 0, Time elapsed: 0.1 s\n[ERROR] Tests run: 9, Failures: 1, Errors: 2, Skipped: 0\n[INFO] BUILD FAILURE",
      3,
    ],
    ["mvn -q package -DskipTests", "build", "", "[INFO] BUILD FAILURE", null],
    [
      "./gradlew --no-daemon :app:testDebugUnitTest",
      "test",
      "BUILD SUCCESSFUL in 4s",
      "5 tests completed, 2 failed\nBUILD FAILED in 3s",
      2,
    ],
    ["./gradlew build", "build+test", "BUILD SUCCESSFUL in 4s", "FAILURE: Build failed with an exception.", null],
    ["gradle spotlessCheck", "lint", "BUILD SUCCESSFUL in 1s", "BUILD FAILED in 1s", null],
  ],
  ".NET": [
    [
      "dotnet test",
      "test",
      "Passed!  - Failed:     0, Passed:     4, Skipped:     0",
      "Failed!  - Failed:     2, Passed:     2, Skipped:     0",
      2,
    ],
    ["dotnet build", "build", "Build succeeded.\n    0 Error(s)", "Build FAILED.\n    3 Error(s)", 3],
    [
      "dotnet format --verify-no-changes",
      "lint",
      "",
      "/app/A.cs(3,1): error WHITESPACE: Fix whitespace formatting.",
      null,
    ],
  ],
  Ruby: [
    ["bundle exec cucumber", "test", "2 scenarios (2 passed)", "2 scenarios (1 failed, 1 passed)", 1],
    ["bundle exec rspec", "test", "4 examples, 0 failures, 1 pending", "4 examples, 1 failure", 1],
    ["bin/rspec", "test", "1 example, 0 failures", "0 examples, 0 failures, 1 error occurred outside of examples", 1],
    [
      "bin/rails test",
      "test",
      "3 runs, 5 assertions, 0 failures, 0 errors, 0 skips",
      "3 runs, 5 assertions, 0 failures, 2 errors, 0 skips",
      2,
    ],
    ["bundle exec rake spec", "test", "4 examples, 0 failures", "4 examples, 3 failures", 3],
    [
      "rubocop -a",
      "lint",
      "3 files inspected, 2 offenses detected, 2 offenses corrected",
      "3 files inspected, 2 offenses detected",
      2,
    ],
  ],
  PHP: [
    [
      "vendor/bin/phpunit",
      "test",
      "OK (3 tests, 4 assertions)",
      "ERRORS!\nTests: 3, Assertions: 3, Errors: 1, Failures: 1.",
      2,
    ],
    [
      "php artisan test",
      "test",
      "  Tests:    4 passed (9 assertions)",
      "  Tests:    1 failed, 3 passed (9 assertions)",
      1,
    ],
    [
      "composer test",
      "test",
      "OK (1 test, 1 assertion)",
      "Script phpunit handling the test event returned with error code 1",
      null,
    ],
    ["vendor/bin/phpstan analyse", "types", " [OK] No errors", " [ERROR] Found 4 errors", 4],
  ],
  Swift: [
    [
      "swift test",
      "test",
      "Executed 4 tests, with 0 failures (0 unexpected)",
      "Executed 2 tests, with 1 failure (0 unexpected)\nExecuted 4 tests, with 2 failures (0 unexpected)",
      2,
    ],
    [
      "swift test --parallel",
      "test",
      "✔ Test run with 3 tests passed after 0.1 seconds.",
      "Executed 0 tests, with 0 failures\n✘ Test run with 3 tests failed after 0.1 seconds with 2 issues.",
      2,
    ],
    ["xcodebuild -scheme Shop test", "test", "** TEST SUCCEEDED **", "** TEST FAILED **", null],
    ["swift build", "build", "Build complete! (1.2s)", "/app/A.swift:3:5: error: cannot find 'x' in scope", null],
    [
      "swiftlint",
      "lint",
      "Done linting! Found 2 violations, 0 serious in 3 files.",
      "Done linting! Found 2 violations, 1 serious in 3 files.",
      1,
    ],
  ],
};

describe.each(Object.entries(TOOLCHAINS))("%s", (_, rows) => {
  test.each(rows)("%s", (command, kinds, pass, failure, failures) => {
    const check = { kinds: String(kinds).split("+"), source: "command" };
    expect(piped(command, pass)).toMatchObject([{ ...check, outcome: "passed", failures: null }]);
    expect(piped(command, failure)).toMatchObject([{ ...check, outcome: "failed", failures }]);
  });

  test.each(rows.filter(([, kinds]) => kinds === "test"))("%s is read behind make, with colours and CRLF", (...row) => {
    const coloured = (output) => output.replace(/.+/g, "\u001b[32m$&\u001b[0m\r");
    expect(piped("make test", coloured(row[2]))).toMatchObject([{ outcome: "passed" }]);
    expect(piped("make test", coloured(row[3]))).toMatchObject([{ outcome: "failed" }]);
  });
});

test.each([
  ["pnpm --filter web exec tsc --noEmit", "types"],
  ["npm -w api run test:unit", "test"],
  ["yarn workspace api lint", "lint"],
  ["npx turbo run lint typecheck", "lint,types"],
  ["npx nx run api:test", "test"],
  ["npx nx run-many -t test", "test"],
  ["mise exec go@1.24 -- go vet ./...", "lint"],
  ["docker compose exec -T web pytest", "test"],
  ['bash -c "cd api && cargo test"', "test"],
  ["CI=1 timeout 60 ./scripts/test.sh", "test"],
  ["make -C api -j4", "build"],
  ["just fmt-check", "lint"],
  ["python -m build", "build"],
  ["bundle exec rake", "test"],
  ["python3 tests/test_cart.py", "test"],
  ["python3 -m tests.test_cart", "test"],
  ["ruby -Ilib -Itest test/cart_test.rb", "test"],
  ["ruby test/test_cart.rb", "test"],
  ["bin/rails spec", "test"],
  ["./vendor/bin/sail test", "test"],
  ["vendor/bin/simple-phpunit", "test"],
  ["hatch test", "test"],
  ["cargo --locked test", "test"],
  ["cargo +nightly --color never clippy", "lint"],
  ["cargo llvm-cov", "test"],
  ["dotnet vstest a.dll", "test"],
  ["./gradlew build -x test", "build"],
  ["./gradlew assembleDebug -x lint", "build"],
])("%s is a check", (command, kinds) => {
  expect(piped(command, "").map((check) => check.kinds.join())).toEqual([kinds]);
});

test.each([
  "npm ci",
  "npm install -D jest",
  "pip install pytest",
  "npx tsc --version",
  "prettier --write .",
  "cargo fmt",
  "npm run format",
  "npm run test:watch",
  "npm run gen:types",
  "pytest --collect-only",
  "./gradlew bootRun",
  "test -f package.json",
  "grep -r pytest .",
  'git commit -m "Make npm test pass"',
  "python tests/seed.py",
  "python test_data/seed.py",
  "python latest_prices.py",
  "rake -T",
  "rails test:prepare",
  "cargo llvm-cov report",
  "bun src/test.ts",
  "bun test.ts",
])("%s is none", (command) => {
  expect(piped(command, "")).toEqual([]);
});
