import fc from "fast-check";
import { expect, test } from "vitest";
import { NOT_ENDED, readChecks } from "../../../src/core/checks/readChecks";
import type { Shell } from "../../../src/core/shell";

const read = (command, output = "", succeeded: boolean | null = true, shell: Shell = "bash") =>
  readChecks({ command, shell }, "/app", { succeeded, output, isWhole: true });
const outcomes = (...args: Parameters<typeof read>) =>
  read(...args)
    .map(({ outcome }) => outcome)
    .join(" ");

const TS_ERROR = "a.ts(1,1): error TS2304: Cannot find name 'x'.";

test.each([
  ["npm test", "Error: logged by a test", true, "passed"],
  ["npm test", "", false, "failed"],
  ["npm test", "Tests: 3 passed, 3 total\nCoverage is too low", false, "failed"],
  ["npm test", "", null, "unknown"],
  ["npm test | tail -1", "Done.", true, "unknown"],
  ["npm test | tail && echo OK", "Tests: 1 failed, 1 total\nOK", true, "failed"],
  ["npm test | tail", "Error: Cannot find module 'x'\nTests: 3 passed, 3 total", true, "passed"],
  ["npm test | grep upload", "", false, "unknown"],
  ["npm test || true", "Done.", true, "unknown"],
  ["npm test > log 2>&1", "", true, "passed"],
  ["(cd api && npm test) > log 2>&1; ls", "", true, "unknown"],
  ["npm test > log 2>&1; ls", "", true, "unknown"],
  ['npm test > log 2>&1; echo "exit $?"', "exit 1", true, "failed"],
  ["npm test > log && echo good || echo bad", "good", true, "passed"],
  ["npm test > log && echo good || echo bad", "bad", true, "failed"],
  ["for p in a b; do pytest $p; done", "1 failed, 2 passed in 0.1s\n2 passed in 0.1s", true, "failed"],
  ["for p in a b; do pytest $p; done", "1 passed in 0.1s\n2 passed in 0.1s", true, "passed"],
  ["for p in a b; do (cd $p && tsc --noEmit); done", TS_ERROR, true, "failed"],
  ["for p in a b; do (cd $p && tsc --noEmit); done", "", true, "passed"],
  ["if [ -f package.json ]; then npm test; fi", "", true, "unknown"],
  ["if [ -f package.json ]; then npm test; fi", "Tests: 3 passed, 3 total", true, "passed"],
  ["if [ -f package.json ]; then npm test; else echo None; fi", "None", true, "unknown"],
  ["! tsc --noEmit", TS_ERROR, true, "failed"],
  ["! tsc --noEmit", "", false, "unknown"],
  ["npm test &", "", true, "unknown"],
  ["out=$(npm test)", "", true, "unknown"],
  ["set -o pipefail; npm test | tail -1", "Done.", true, "passed"],
  ["cd nowhere && npm test", "bash: cd: nowhere: No such file or directory", false, "unknown"],
  ["npm run db:migrate && npm test", "Migration 4 did not apply", false, "unknown"],
  ["npm test && git push", "Tests: 3 passed, 3 total\nerror: failed to push some refs", false, "passed"],
  ["pytest | tail", "bash: pytest: command not found", true, "failed"],
  ["tsc --noEmit && npm test", TS_ERROR, false, "failed unknown"],
  ["tsc --noEmit && npm test", "Tests: 1 failed, 1 total", false, "passed failed"],
  ["pytest a && pytest b", "2 passed in 0.1s\n1 failed in 0.1s", false, "passed failed"],
  ["pytest a | tail -1; pytest b | tail -1", "1 failed in 0.1s\n2 passed in 0.1s", true, "failed passed"],
  [
    "pytest a | tail -1; echo ---; pytest b | tail -1",
    "2 passed in 0.1s\n---\n1 failed in 0.1s",
    true,
    "passed failed",
  ],
  ["go test ./... | head -2", "ok  \ta\t0.1s\nok  \tb\t0.1s", true, "unknown"],
  ["go test ./... | grep ^ok", "ok  \ta\t0.1s", true, "unknown"],
  ['go vet ./a/ 2>&1 | grep -E "\\.go:[0-9]+" | head', "", true, "passed"],
  ['go vet ./a/ 2>&1 | grep -E "\\.go:[0-9]+" | head', "vet: a/a.go:3:7: not enough arguments", true, "failed"],
  ['go vet ./a/ 2>&1 | grep "store.go:[0-9]"', "", true, "unknown"],
  ["rtk test npm test", "Tests: 2 failed, 2 total", true, "failed"],
])("%s, which prints %j and succeeds: %s", (command, output, succeeded, expected) => {
  expect(outcomes(command, output, succeeded)).toBe(expected);
});

test.each([
  ["cargo fmt --check | tail -3", " fn a() {\n-  x\n+    x", "unknown"],
  ["cargo fmt --check | tail -2; cargo test | tail -1", "-  x\n+    x\ntest result: ok. 1 passed", "unknown passed"],
  ["cargo fmt --check | tail -1; ls", "\u001b(B\u001b[m\u001b[32m+}\nsrc", "unknown"],
  ["cd api && phpcs | tail -3", "------\n\nTime: 80ms; Memory: 8MB", "unknown"],
  ["flake8 --count | tail -1", "7", "unknown"],
  ["flake8 --count | tail -1", "0", "passed"],
  ["tsc --noEmit | tail -1", "  Type 'string' is not assignable to type 'number'.", "unknown"],
  ["npx tsc --noEmit | tail", "npm warn Unknown project config", "passed"],
  ["tsc --noEmit | tail; git status --short", " M a.ts", "passed"],
  ["docker build . | tail -1", "#9 DONE 0.1s", "passed"],
  ["pylint a | tail -2", "-----\nYour code has been rated at 6.50/10 (previous run: 10.00/10, -3.50)", "failed"],
  ["pylint a | tail -2", "-----\nYour code has been rated at 10.00/10 (previous run: 6.50/10, +3.50)", "passed"],
  ["php-cs-fixer fix --dry-run | tail -1", "Found 1 of 12 files that can be fixed in 0.05 seconds", "failed"],
  ["php-cs-fixer fix --dry-run | tail -1", "Found 0 of 12 files that can be fixed in 0.05 seconds", "passed"],
  ["black --check . | tail -1", "1 file would be left unchanged, 1 file would fail to reformat.", "failed"],
  ["pytest | tail -2", "FAIL Required test coverage of 90% not reached.\n=== 10 passed in 0.3s ===", "failed"],
  ["jest | tail", 'Jest: "global" coverage threshold for lines (90%) not met: 71%\nTests: 3 passed, 3 total', "failed"],
  ["vitest run | tail", "Tests 3 passed (3)\nERROR: Coverage for lines (71%) does not meet global threshold", "failed"],
  ["pytest | tail -2", "!!!!!! KeyboardInterrupt !!!!!!\n=== 4 passed in 3.3s ===", "unknown"],
  ["dotnet test | tail", "/r/B/X.cs(3,1): error CS1002: ; expected\nPassed!  - Failed: 0, Passed: 10", "failed"],
  ["pest | tail", "  Tests:    1 deprecated, 2 failed, 8 passed (20 assertions)", "failed"],
  ["swift test | tail -1", "✔ Test run with 0 tests passed after 0.001 seconds.", "unknown"],
])("the end of the output decides only where it can: %s, which prints %j", (command, output, expected) => {
  expect(outcomes(command, output)).toBe(expected);
});

const [PASS, FAIL] = ["3 passed in 1s", "2 failed, 3 passed in 1s"];
const twice = (tool) => `${tool} a | tail; ${tool} b | tail`;

test.each([
  [twice("pytest"), [PASS, FAIL], "passed failed"],
  [twice("pytest"), [PASS, "FAILED b.py::test_x", FAIL], "passed failed"],
  [twice("pytest"), ["FAILED a.py::test_x", FAIL, "FAILED b.py::test_x", FAIL], "failed failed"],
  [twice("pytest"), [FAIL], "unknown unknown"],
  [
    twice("vitest"),
    ["Test Files 1 passed", "Tests 2 passed", "Test Files 1 failed", "Tests 2 failed"],
    "passed failed",
  ],
  [twice("python -m unittest"), ["Ran 1 test in 0s", "OK", "Ran 1 test in 0s", "FAILED (errors=1)"], "passed failed"],
  [twice("cargo test"), ["test result: ok. 3 passed; 0 failed", "error: test failed, to rerun"], "passed failed"],
  [twice("go test"), ["ok  \ta\t0.1s", "ok  \tb\t0.1s", "FAIL\tc\t0.1s", "FAIL"], "unknown unknown"],
  [twice("go test"), ["ok  \ta\t0.1s", "--- FAIL: TestB (0.00s)", "FAIL\tb\t0.1s", "FAIL"], "passed failed"],
  [twice("npm test"), ["Tests: 1 failed, 1 total", "npm error code 1", "Tests: 1 passed, 1 total"], "failed passed"],
  ["pytest a && pytest b && pytest c; ls", [PASS, FAIL], "passed failed unknown"],
  ["pytest a && pytest b; ls", ["FAILED a.py::test_x", FAIL], "failed unknown"],
])("summaries go to calls in their order: %s, which prints %j", (command, lines, expected) => {
  expect(outcomes(command, lines.join("\n"))).toBe(expected);
});

test("each of two failed calls has its own count", () => {
  expect(read(twice("pytest"), `1 failed in 1s\n${FAIL}`)).toMatchObject([{ failures: 1 }, { failures: 2 }]);
});

test("PowerShell's pipes hide the status too", () => {
  expect(outcomes("dotnet test", "", true, "powershell")).toBe("passed");
  expect(outcomes("dotnet test | Select-Object -Last 1", "Done.", true, "powershell")).toBe("unknown");
  expect(outcomes("dotnet build 2>&1 | Select-Object -Last 3", "2 Error(s)", true, "powershell")).toBe("failed");
});

test("a script with a vague name has the kinds that its output shows", () => {
  const output = "api:lint: Checked 3 files in 2ms.\napi:typecheck: $ tsc --noEmit\n Tasks:    2 successful, 2 total";
  expect(read("npm run verify | tail", output)).toMatchObject([{ kinds: ["lint", "types"], outcome: "passed" }]);
});

test("the command is kept without its pipes, masked and clipped, with its folder", () => {
  const [check] = read(`cd api && pytest --token=hunter2hunter2 -k "a or b" ${"x ".repeat(200)} 2>&1 | tail`);
  expect(check?.command).toMatch(/^pytest --token=\*\*\* -k 'a or b' x x/);
  expect(check?.command.length).toBeLessThanOrEqual(200);
  expect(check?.folder).toBe("/app/api");
});

test.each([
  ["pytest --password='$ekr1t'", "pytest --password=***"],
  ["pytest --password='two words'", "pytest --password=***"],
  ["docker compose exec -e DB_PASSWORD='$ekr1t' web pytest", "docker compose exec -e DB_PASSWORD=*** web pytest"],
])("a quoted secret is masked in %s", (script, command) => {
  expect(read(script)).toMatchObject([{ command }]);
});

test("runs in a hook or in CI have their source", () => {
  expect(read("git push", "Tests: 1 failed, 1 total", false)).toMatchObject([
    { command: "git push", source: "hook", kinds: ["test"], outcome: "failed", failures: 1 },
  ]);
  expect(
    read("gh pr checks", "lint\tpass\t9s\turl\ntest (22)\tfail\t1m\turl\nreview\tfail\t1s\turl", false),
  ).toMatchObject([
    { source: "ci", kinds: ["lint"], outcome: "passed" },
    { source: "ci", kinds: ["test"], outcome: "failed" },
  ]);
  expect(read("cat log", "Tests: 1 failed, 1 total")).toEqual([]);
});

const SEEDED = { seed: 15, numRuns: 300 };
const pieces = (...parts: string[]) => fc.array(fc.oneof(fc.constantFrom(...parts), fc.string()), { maxLength: 12 });

test("any script and output can be read, and nothing has an outcome before it has run", () => {
  const script = pieces(
    "npm test",
    "go vet",
    "make",
    "mvn",
    "echo a",
    "|",
    "&&",
    "||",
    ";",
    "&",
    "tail",
    "$(",
    ")",
    "\n",
  );
  const output = pieces("FAIL", "0 fail", "3 fail", "a", "error: x");
  fc.assert(
    fc.property(
      script,
      output,
      fc.boolean(),
      fc.constantFrom<Shell>("bash", "powershell"),
      (words, lines, ok, shell) => {
        const command = words.join(" ");
        const unrun = readChecks({ command, shell }, "/app", NOT_ENDED);
        const checks = read(command, lines.join("\n"), ok, shell);
        expect(unrun.filter(({ outcome }) => outcome !== "unknown")).toEqual([]);
        expect(checks.map((check) => check.command)).toEqual(unrun.map((check) => check.command));
        expect(checks.filter(({ outcome, failures }) => failures !== null && outcome !== "failed")).toEqual([]);
      },
    ),
    SEEDED,
  );
});

test("a summary of failures is read behind any filter, after any amount of other output", () => {
  const filter = fc.constantFrom("| tail -5", "| grep -i fail", "| tee log", "|| true", "; echo done");
  fc.assert(
    fc.property(filter, fc.lorem(), fc.nat(3000), fc.integer({ min: 1, max: 999 }), (after, noise, times, failures) => {
      const output = `${`${noise}\n`.repeat(times)}Tests:  ${failures} failed, 1 passed`;
      expect(read(`npm test ${after}`, output)).toMatchObject([{ outcome: "failed", failures }]);
    }),
    { ...SEEDED, numRuns: 50 },
  );
});
