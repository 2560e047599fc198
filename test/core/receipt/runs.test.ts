import { expect, test } from "vitest";
import { readChecks } from "../../../src/core/checks/readChecks";
import { covers } from "../../../src/core/checks/scope";
import { checkRunsIn, latestRuns, unresolvedFailures } from "../../../src/core/receipt/runs";

const checksOf = (command, succeeded = true, output = "") =>
  readChecks({ command, shell: "bash" }, "/app", { succeeded, output, isWhole: true });
const ran = (text, succeeded = true, output = "", fields = {}) => ({
  kind: "command",
  shell: "bash",
  text,
  checks: checksOf(text, succeeded, output),
  moves: [],
  pushed: [],
  ...fields,
});
const runsIn = (...work) => checkRunsIn(work.map((one, at) => ({ at, session: "s", call: `c${at}`, ...one })));
const coversCommand = (later, earlier) => checksOf(later).some((a) => checksOf(earlier).some((b) => covers(a, b)));

test.each([
  ["npm test", "npm test -- upload"],
  ["npm test", "cd api && npm test"],
  ["npm test", "npx vitest run src/a.test.ts"],
  ["npm test", "npm run test:unit"],
  ["pnpm test", "pnpm --filter api test"],
  ["pnpm --filter @shop/api test", "cd apps/api && npx jest cart"],
  ["npm run lint", "npx eslint src"],
  ["pytest tests", "pytest tests/test_a.py::test_b"],
  ["pytest tests", "cd /app/ && pytest tests/test_a.py"],
  ["pytest tests", "pytest /app/tests/test_a.py"],
  ["npm --prefix /app/api test", "cd api && npm test -- upload"],
  ["pytest -q", 'pytest -k "a or b"'],
  ["pytest", "pytest --ignore tests/slow"],
  ["go test ./...", "go test ./cart"],
  ["go test ./...", "go test ."],
  ["go test -run 'TestA|TestB' ./cart", "go test ./cart/ -run TestA -v"],
  ["cargo test", "cargo test -p cart totals"],
  ["./gradlew test", "./gradlew test --tests CartTest"],
  ["./gradlew test", "./gradlew :cart:test"],
  ["mvn verify", "mvn test -Dtest=CartTest"],
  ["dotnet test", "dotnet test --filter Cart"],
  ["rspec", "rspec spec/a_spec.rb:12"],
  ["./gradlew check", "./gradlew test"],
  ["./gradlew test integrationTest", "./gradlew test"],
  ["./gradlew test", "./gradlew :app:testDebugUnitTest"],
  ["mvn verify", "mvn package"],
  ["mvn verify", "mvn verify -DskipITs"],
  ["mvn test", "mvn test -Dgroups=fast"],
  ["mvn test -Dgroups=fast,slow", "mvn test -Dgroups=fast"],
  ["mvn test", "mvn test -f core/pom.xml"],
  ["mvn -e test", "mvn test -Dtest=CartTest"],
  ["sbt test", 'sbt "testOnly shop.CartSpec"'],
  ["phpunit", "phpunit --testsuite=Unit"],
  ["phpunit", "phpunit --exclude-group slow"],
  ["rails test", "rails test:models"],
  ["rake test", "rails test:models"],
  ["rails test:all", "rails test:system"],
  ["rake test", "TEST=test/a_test.rb bundle exec rake test"],
  ["bundle exec rake", "ruby -Itest test/a_test.rb"],
  ["rspec", "rspec --tag=focus"],
  ["cargo test --workspace", "cargo test --bins"],
  ["cargo test --all-features", "cargo test"],
  ["cargo test --all-features", "cargo test --features tls"],
  ["cargo test", "cargo test --manifest-path=crates/a/Cargo.toml"],
  ["cargo test parse", "cargo test parse_empty"],
  ["cargo test -p shop", "cargo test -p shop --test api"],
  ["go test -tags integration ./...", "go test ./..."],
  ["python -m unittest tests.test_a", "python -m unittest tests.test_a.T.test_x"],
  ["python -m unittest discover -s tests", "python -m unittest tests.test_a"],
  ["python manage.py test shop", "python manage.py test shop.tests.test_a"],
  ["python manage.py test", "python manage.py test --tag=fast"],
  ["pytest tests", "python3 tests/test_a.py"],
  ["pytest", 'pytest -k"not slow"'],
  ["pytest --cov src", "pytest tests/test_a.py"],
  ["pytest -p no:cacheprovider", "pytest --cov --cov-report term tests/test_a.py"],
  ["dotnet test App.sln", "dotnet test tests/A/A.csproj"],
  ["dotnet test --verbosity minimal --logger trx", "dotnet test tests/A"],
])("%s covers %s, and not the reverse", (wide, narrow) => {
  expect([coversCommand(wide, narrow), coversCommand(narrow, wide)]).toEqual([true, false]);
});

test.each([
  ["npm run lint", "npm test"],
  ["npm test", "pytest"],
  ["npm test", "npm run test:e2e"],
  ["go vet ./...", "golangci-lint run"],
  ["./gradlew test", "./gradlew integrationTest"],
  ["./gradlew integrationTest", "./gradlew test"],
  ["rails test", "rails test:system"],
  ["phpunit --testsuite Unit", "phpunit --testsuite Feature"],
  ["cd web && npm test", "cd api && npm test"],
  ["pytest /tmp/test_a.py", "pytest tmp"],
])("%s does not cover %s", (later, earlier) => {
  expect(coversCommand(later, earlier)).toBe(false);
});

test("a failure stands until the same check or a wider one passes", () => {
  const failure = ran("pytest tests", false);
  const standing = (...later) => unresolvedFailures(runsIn(failure, ...later)).map(({ at }) => at);
  expect(standing(ran("pytest tests/test_a.py"))).toEqual([0]);
  expect(standing(ran("pytest tests | grep a"))).toEqual([0]);
  expect(standing(failure)).toEqual([1]);
  expect(standing(ran("pytest -x tests/"))).toEqual([]);
  expect(standing(ran("pytest"))).toEqual([]);
});

test("a hook's failure is cleared by a push that goes through, unless it skips the hook", () => {
  const refused = ran("git push", false, "Tests: 1 failed, 1 total");
  const after = (text) => unresolvedFailures(runsIn(refused, ran(text, true, "", { pushed: ["main"] })));
  expect(after("git push")).toEqual([]);
  expect(after("git push --no-verify")).toHaveLength(1);
});

test.each([
  ["git commit -m Fix", 0],
  ["git commit -m Fix --no-verify", 1],
  ["git commit -m Fix && git push --no-verify", 0],
  ["LEFTHOOK=0 git commit -m Fix", 1],
])("after a hook has refused a commit, “%s” leaves %i failures", (script, count) => {
  const refused = ran("rtk git commit", false, "Tests: 1 failed, 1 total");
  // The log's text ends where a commit's message starts.
  const next = ran(script.replace(/ -m.*/, ""), true, "", { source: { script, output: "" } });
  expect(unresolvedFailures(runsIn(refused, next, { kind: "commit", at: 1 }))).toHaveLength(count);
});

test.each(["git", "git -C api", "git --no-pager", "rtk git"])(
  "a run between the stash and pop of “%s” is stashed",
  (git) => expect(runsIn(ran(`${git} stash -q && npm test; ${git} stash pop`))).toMatchObject([{ isStashed: true }]),
);

test("a run is stale after a change to code, and not to the docs", () => {
  const since = (work) => runsIn(ran("npm test"), work)[0]?.editsSince;
  expect(since({ kind: "edit", path: "/app/README.md" })).toBe(0);
  expect(since({ kind: "edit", path: "/app/a.ts" })).toBe(1);
  expect(since(ran("{ echo '// Licence'; cat b.ts; } > a.ts"))).toBe(1);
  expect(since(ran("rm a.ts", true, "", { moves: [{ from: "/app/a.ts", to: null }] }))).toBe(1);
});

test("the latest runs are one for each command and folder", () => {
  const runs = runsIn(ran("npm test", false), ran("cd api && npm test"), ran("npm test 2>&1 | tail"));
  expect(latestRuns(runs).map(({ at }) => at)).toEqual([2, 1]);
});

test.each([
  [["git stash && pytest; git stash pop"], "failed"],
  [["git stash -u", "pytest", "git stash pop"], "failed"],
  [["git -C /app stash push a.py", "pytest && git stash apply"], "failed"],
  [["git stash && pytest; git stash pop && pytest"], "passed"],
  [["pytest && git stash"], "passed"],
  [["git stash && git pull && git stash pop", "pytest"], "passed"],
  [["git stash", "pytest"], "passed"],
  [["git stash list", "pytest", "git stash pop"], "passed"],
])("after a failure and then %j, the check has %s", (scripts, outcome) => {
  const runs = runsIn(ran("pytest", false), ...scripts.map((script) => ran(script, true, "1 passed in 1s")));
  expect(latestRuns(runs)).toMatchObject([{ outcome }]);
  expect(unresolvedFailures(runs)).toHaveLength(outcome === "failed" ? 1 : 0);
});

test("a run after an edit on top of a stash is of the work", () => {
  const runs = runsIn(
    ran("git stash"),
    { kind: "edit", path: "/app/a.py" },
    ran("pytest", false),
    ran("git stash pop"),
  );
  expect(unresolvedFailures(runs)).toHaveLength(1);
});

test.each([
  ["sed -i s/a.b/c/ a.py", 1],
  ["perl -pi -e 's/a/b/' a.py b.py", 2],
  ["cat > src/a.py <<EOF", 1],
  ["cp /tmp/a.py src/a.py", 1],
  ["sed -n 1,5p a.py", 0],
  ["sed -i s/a/b/ README.md", 0],
  ["cp a.py a.py.bak", 0],
  ["npm run lint 2>&1 | tee out.txt > /tmp/lint.json", 0],
])("after %s, a run is stale by %i edits", (script, edits) => {
  expect(runsIn(ran("pytest"), ran(script))[0]?.editsSince).toBe(edits);
});
