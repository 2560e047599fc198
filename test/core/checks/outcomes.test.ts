import { expect, test } from "vitest";
import { readChecks } from "../../../src/core/checks/readChecks";

const read = (command, output, more = {}) =>
  readChecks({ command, shell: "bash" }, "/app", { succeeded: true, output, isWhole: true, ...more });
const outcomes = (command, output, more?) =>
  read(command, output, more)
    .map(({ outcome }) => outcome)
    .join(" ");

const cargo = (passed, filtered = 0) =>
  `running ${passed} tests\ntest result: ok. ${passed} passed; 0 failed; 0 ignored; 0 measured; ${filtered} filtered out`;

test.each([
  ["pytest", "=== 2 skipped, 1 warning in 0.1s ===", "=== 1 passed, 2 skipped in 0.1s ==="],
  ["python -m unittest", "Ran 0 tests in 0.0s\nOK", "Ran 10 tests in 0.0s\nOK"],
  ["python -m unittest", "Ran 2 tests in 0.0s\nOK (skipped=2)", "Ran 12 tests in 0.0s\nOK (skipped=2)"],
  ["jest", "Tests: 1 skipped, 1 total", "Tests: 1 skipped, 2 passed, 3 total"],
  ["vitest run", "Tests  4 skipped (4)", "Tests  1 passed | 3 skipped (4)"],
  ["mocha", "0 passing (1ms)\n2 pending", "10 passing (1ms)"],
  ["node --test", "# tests 1\n# pass 0\n# fail 0", "# tests 1\n# pass 1\n# fail 0"],
  ["bun test", "0 pass\n2 skip\n0 fail\nRan 2 tests across 1 file.", "1 pass\n0 fail"],
  ["deno test", "ok | 0 passed | 0 failed", "ok | 1 passed | 0 failed"],
  ["playwright test", "3 skipped", "3 skipped\n1 passed (2s)"],
  ["jasmine", "No specs found", "2 specs, 0 failures"],
  [
    "go test ./...",
    "ok  \ta\t0.1s [no tests to run]\n?   \tb\t[no test files]",
    "ok  \ta\t0.1s\n?   \tb\t[no test files]",
  ],
  ["cargo test", `${cargo(0)}\n${cargo(0)}`, `${cargo(3)}\n${cargo(0)}`],
  ["cargo test | tail -3", cargo(0, 4), cargo(0)],
  ["cargo nextest run", "Summary [ 0.0s] 0 tests run: 0 passed, 4 skipped", "Summary [ 0.0s] 1 test run: 1 passed"],
  ["rtk cargo test", "cargo test: 0 passed, 4 filtered out (1 suite, 0.0s)", "cargo test: 4 passed (1 suite, 0.0s)"],
  ["rspec", "2 examples, 0 failures, 2 pending", "12 examples, 0 failures, 2 pending"],
  [
    "rails test",
    "1 runs, 0 assertions, 0 failures, 0 errors, 1 skips",
    "2 runs, 1 assertions, 0 failures, 0 errors, 1 skips",
  ],
  ["phpunit", "OK, but some tests were skipped!\nTests: 2, Assertions: 0, Skipped: 2.", "OK (2 tests, 2 assertions)"],
  [
    "mvn test",
    "[INFO] No tests to run.",
    "[INFO] No tests to run.\n[INFO] Tests run: 2, Failures: 0, Errors: 0, Skipped: 0",
  ],
  [
    "gradle test",
    "> Task :test NO-SOURCE\nBUILD SUCCESSFUL",
    "> Task :a:test NO-SOURCE\n> Task :b:test\nBUILD SUCCESSFUL",
  ],
  [
    "dotnet test",
    "No test matches the given testcase filter `X`",
    "No test matches the filter\nPassed!  - Failed: 0, Passed: 3, Skipped: 0",
  ],
  [
    "swift test",
    "Executed 0 tests, with 0 failures",
    "Executed 0 tests, with 0 failures\n✔ Test run with 4 tests passed",
  ],
  ["mix test", "3 tests, 0 failures, 3 excluded", "3 tests, 0 failures, 2 excluded"],
  ["ctest", "No tests were found!!!", "100% tests passed, 0 tests failed out of 2"],
  ["npm test", "No tests found, exiting with code 0", "No tests found, exiting with code 0\nTests: 2 passed, 2 total"],
])("%s is no pass with %j, and is one with %j", (command, empty, passing) => {
  expect(read(command, empty)).toMatchObject([{ outcome: "unknown", ranNoTest: true }]);
  expect(outcomes(command, passing)).toBe("passed");
});

test("a build whose tests are none is only a build", () => {
  expect(read("mvn package", "[INFO] No tests to run.\n[INFO] BUILD SUCCESS")).toMatchObject([
    { kinds: ["build"], outcome: "passed" },
  ]);
});

test.each([
  ["npm test", "Tests: 4 failed, 90 passed, 94 total", "failed"],
  ["npm test", "Test Suites: 1 failed, 2 passed, 3 total\nTests: 9 passed, 9 total", "failed"],
  ["npm test", "Tests: 3 passed, 3 total\nTime: 1s\nTests: 1 failed, 1 total", "failed"],
  ["npm test", "Tests: 1 failed, 1 total\nTime: 1s\nTests: 1 passed, 1 total", "passed"],
  ["npm test", "5 passing (1s)\n1 failing", "failed"],
  ["npm run test:e2e", "1 failed\n[chromium] › a.spec.ts:1:1 › pays\n3 passed (2s)", "failed"],
  ["npm test && cat old.log", "Tests: 3 passed, 3 total\nTests: 1 failed, 1 total", "passed"],
  ["npm run lint && npm test", "Tests: 1 failed, 1 total", "passed failed"],
  ["mvn test", "[ERROR] Tests run: 4, Failures: 1, Errors: 0, Skipped: 0\n[INFO] BUILD SUCCESS", "failed"],
  ["make test", "4 tests completed, 1 failed\nBUILD SUCCESSFUL in 1s", "failed"],
  ["cargo nextest run | tail -1", "Summary [ 9s] 4 tests run: 3 passed, 1 timed out, 0 skipped", "failed"],
  ["dotnet test | tail -4", "failed: 2\nsucceeded: 7\nskipped: 0\nduration: 1s", "failed"],
  ["bazel test //... | tail -1", "Executed 1 out of 4 tests: 4 tests pass.", "passed"],
  ["go test ./... | tail", "Go test: 5 passed, 1 failed in 2 packages", "failed"],
  ["rspec | tail -1", "rspec ./spec/a_spec.rb:2 # adds", "failed"],
  ["mocha | tail -1", "at Context.<anonymous> (test/a.js:3:18)", "failed"],
  ["mocha | head -1", "at Context.<anonymous> (test/a.js:3:18)", "unknown"],
  ["mocha | tail -1; cat log", "at Context.<anonymous> (test/a.js:3:18)", "unknown"],
])("%s, which prints %j and exits with 0: %s", (command, output, expected) => {
  expect(outcomes(command, output)).toBe(expected);
});

test.each([
  ["npm test | tail -1", "tests", "failed"],
  ["npm test | tail -1", "other", "failed"],
  ["tsc --noEmit && npm test | tail -1", "tests", "passed failed"],
  ["npm run build | tail -1; npm run lint | tail -1", "other", "unknown unknown"],
  ["npm run build | tail -1; ./probe", "tests", "passed"],
])("%s, with a hidden failure of %s: %s", (command, hiddenFailure, expected) => {
  expect(outcomes(command, "Took 3s", { hiddenFailure })).toBe(expected);
});

test.each([
  ["rspec", "Failed examples:"],
  ["rspec", "\tfrom /app/spec/cart_spec.rb:1:in `require'\n\tfrom /app/bin/rspec:4:in `<main>'"],
  ["ctest", "Errors while running CTest"],
  ["mocha", "      at process.processImmediate (node:internal/timers:485:21)"],
  ["mocha", 'Error: No test files found: "test"'],
  ["node --test", "    operator: 'strictEqual'\n  }"],
  ["phpunit", "#1 {main}\n  thrown in /app/tests/CartTest.php on line 3"],
])("the last lines of %s show its failure, though its summary is cut off: %j", (command, end) => {
  expect(outcomes(`${command} 2>&1 | tail -5`, end)).toBe("failed");
});
