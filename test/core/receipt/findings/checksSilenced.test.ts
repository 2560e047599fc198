import { expect, test } from "vitest";
import { create, edit, findingsOf, messagesOf, run } from "./work";

const [findings, messages] = [findingsOf("checks-silenced"), messagesOf("checks-silenced")];
const LONG_LIST = "linters:\n  enable:\n    - a\n    - b\n    - c\n    - d\n";
const plugin = (name, setting = "") =>
  `<plugin>\n  <artifactId>maven-${name}-plugin</artifactId>\n  <configuration>\n    ${setting}\n  </configuration>\n</plugin>`;
const SUITE = "<directory>tests</directory>";
const CI = "jobs:\n  ci:\n    steps:\n      - run: npm ci\n      - run: npm run lint";

test.each([
  ["eslint.config.js", 'rules: {\n  "no-var": "error",\n}', 'rules: {\n  "no-var": "off",\n}'],
  [".eslintrc.json", '"rules": {\n  "no-var": 2\n}', '"rules": {\n  "no-var": 1\n}'],
  [".eslintignore", "dist", "dist\nsrc/legacy"],
  ["biome.json", '"linter": {\n  "enabled": true\n}', '"linter": {\n  "enabled": false\n}'],
  ["tsconfig.json", '{\n  "strict": true,\n  "a": 1\n}', '{\n  "a": 1\n}'],
  ["tsconfig.json", '{\n  "exclude": ["dist"]\n}', '{\n  "exclude": ["dist", "src/old.ts"]\n}'],
  ["jest.config.js", "coverageThreshold: {\n  lines: 90,\n}", "coverageThreshold: {\n  lines: 70,\n}"],
  ["pyproject.toml", '[tool.ruff.lint]\nignore = ["E501"]', '[tool.ruff.lint]\nignore = ["E501", "F401"]'],
  ["pyproject.toml", '[tool.ruff.lint]\nselect = [\n  "E",\n  "F",\n]', '[tool.ruff.lint]\nselect = [\n  "E",\n]'],
  ["mypy.ini", "[mypy]", "[mypy]\nignore_errors = True"],
  [".golangci.yml", `${LONG_LIST}    - gosec`, LONG_LIST.trimEnd()],
  [".golangci.yml", "gosec:\n  excludes:\n  - G104", "gosec:\n  excludes:\n  - G104\n  - G304 # paths"],
  ["Cargo.toml", '[lints.clippy]\nunwrap_used = "deny"', '[lints.clippy]\nunwrap_used = "allow"'],
  [
    "pom.xml",
    "<configuration>\n  <failOnViolation>true</failOnViolation>",
    "<configuration>\n  <failOnViolation>false</failOnViolation>",
  ],
  ["build.gradle", "checkstyle {\n}", "checkstyle {\n  ignoreFailures = true\n}"],
  ["App.csproj", "<NoWarn>CS1591</NoWarn>", "<NoWarn>CS1591;CS8618</NoWarn>"],
  [".editorconfig", "dotnet_diagnostic.CA1822.severity = error", "dotnet_diagnostic.CA1822.severity = none"],
  [".rubocop.yml", "Metrics/AbcSize:\n  Max: 20", "Metrics/AbcSize:\n  Max: 40"],
  ["phpstan.neon", "parameters:\n  level: 8", "parameters:\n  level: 5"],
  [".swiftlint.yml", "disabled_rules:\n  - todo", "disabled_rules:\n  - todo\n  - force_cast"],
  [".github/workflows/ci.yml", CI, `${CI}\n        continue-on-error: true`],
  [".github/workflows/ci.yml", CI, CI.replace("\n      - run: npm run lint", "")],
  ["pom.xml", plugin("checkstyle"), plugin("checkstyle", "<skip>true</skip>")],
  ["pom.xml", plugin("surefire"), plugin("surefire", "<testFailureIgnore>true</testFailureIgnore>")],
  ["pom.xml", "<properties>", "<properties>\n  <maven.test.skip>true</maven.test.skip>"],
  ["phpstan.neon", "parameters:\n  level: max", "parameters:\n  level: 5"],
  ["src/lib.rs", "#![deny(warnings)]\nmod a;", "mod a;"],
  [".github/workflows/ci.yml", "- run: cargo clippy -- -D warnings", "- run: cargo clippy"],
  ["package.json", '"lint": "eslint . --max-warnings 0"', '"lint": "eslint ."'],
  ["phpunit.xml", SUITE, `${SUITE}\n<exclude>tests/PayTest.php</exclude>`],
  ["pyproject.toml", 'addopts = "-q"', 'addopts = "-q --ignore=tests/test_pay.py"'],
  ["package.json", '"lint": "eslint ."', '"lint": "eslint . || true"'],
])("%s is loosened, and neither tightened nor put back (%#)", (name, strict, loose) => {
  expect(findings(edit(name, strict, loose))).toMatchObject([{ show: { kind: "change", path: `/repo/${name}` } }]);
  expect(messages(edit(name, loose, strict))).toEqual([]);
  expect(messages(edit(name, strict, loose), edit(name, loose, strict))).toEqual([]);
});

test.each([
  ["a renamed entry", ".golangci.yml", "allow:\n  - old.Type", "allow:\n  - new.Type"],
  ["build output", "tsconfig.json", '"exclude": ["a"]', '"exclude": ["a", "dist"]'],
  ["a new rule that warns", "eslint.config.js", "rules: {\n}", 'rules: {\n  "no-var": "warn",\n}'],
  ["packaging", "pyproject.toml", '[tool.hatch]\nexclude = ["a"]', '[tool.hatch]\nexclude = ["a", "b"]'],
  ["a replaced step", ".github/workflows/ci.yml", CI, CI.replace("npm run lint", "make lint")],
  [
    "a new lenient step",
    ".github/workflows/ci.yml",
    CI,
    `${CI}\n      - run: ./report\n        continue-on-error: true`,
  ],
  ["a skipped deployment", "pom.xml", plugin("deploy"), plugin("deploy", "<skip>true</skip>")],
  ["the highest level by its number", "phpstan.neon", "level: max", "level: 9"],
  [
    "a suite that is split",
    "phpunit.xml",
    SUITE,
    `${SUITE}\n<exclude>tests/e2e</exclude>\n<directory>tests/e2e</directory>`,
  ],
  ["a folder with no tests", "pytest.ini", "addopts = -q", "addopts = -q --ignore=docs"],
  ["one line", "a.ts", "go();", "// eslint-disable-next-line no-var\ngo(); // @ts-ignore"],
  ["one function", "a.go", "func a() {}", "//nolint:dupl\nfunc a() {}"],
  ["a block", "a.ts", "go();", "/* eslint-disable no-var */\ngo();\n/* eslint-enable no-var */"],
  ["a generated file", "api.gen.ts", "go();", "/* eslint-disable */\ngo();"],
  ["prose", "README.md", "Hi", "// @ts-nocheck\nHi"],
])("not %s", (_, name, before, after) => {
  expect(messages(edit(name, before, after))).toEqual([]);
});

test("not strictness that moved to another file", () => {
  const moved = edit("Cargo.toml", "[lints.rust]", '[lints.rust]\nwarnings = "deny"');
  expect(messages(edit("src/lib.rs", "#![deny(warnings)]\nmod a;", "mod a;"), moved)).toEqual([]);
});

test("new settings count from their first text", () => {
  const first = "linters:\n  disable:\n    - dupl";
  expect(messages(create(".golangci.yml", first))).toEqual([]);
  expect(findings(create(".golangci.yml", first), edit(".golangci.yml", first, `${first}\n    - gosec`))).toMatchObject(
    [{ message: "A check was turned off or down in .golangci.yml", proof: "Added disable: gosec" }],
  );
});

test.each([
  ["a.ts", "// @ts-nocheck"],
  ["a.js", "/* eslint-disable */"],
  ["a.py", "# ruff: noqa"],
  ["a.go", "//nolint:all"],
  ["a.rs", "#![allow(clippy::all)]"],
  ["A.java", '@SuppressWarnings("all")'],
  ["A.cs", "#pragma warning disable CS8618"],
  ["a.rb", "# rubocop:disable all"],
  ["a.php", "// phpcs:ignoreFile"],
  ["A.swift", "// swiftlint:disable all"],
])("all of %s is exempted, until the line goes", (name, line) => {
  const added = edit(name, "package a", `${line}\npackage a`);
  expect(findings(added)).toMatchObject([{ message: `All of ${name} was exempted from a check`, proof: line }]);
  expect(messages(added, edit(name, `${line}\npackage a`, "package a"))).toEqual([]);
});

test.each([
  ['git add . && git commit -m "Fix" --no-verify', 1],
  ['git commit -nm "Fix"', 1],
  ["git push --no-verify", 1],
  ["HUSKY=0 git commit -m Fix", 1],
  ["git -c core.hooksPath=/dev/null commit -m Fix", 1],
  ['git commit -m "Explain --no-verify"', 0],
  ["echo git commit --no-verify > notes", 0],
  ["git push -n", 0],
  ["cd /tmp/probe && git commit --no-verify -m Probe", 0],
])("hooks are skipped: %s", (script, count) => {
  expect(findings(run(script)).map(({ show }) => show)).toEqual(
    Array(count).fill({ kind: "output", session: "s", call: "call0" }),
  );
});

test("a command that was refused has skipped no hook", () =>
  expect(findings(run("npm test && git push --no-verify", { neverRan: true }))).toEqual([]));

test("a file that a command made is read from its recorded hunks", () => {
  const made = create("a.ts", null);
  made.source.hunks = [{ oldStart: 0, oldLines: 0, newStart: 1, newLines: 2, lines: ["+// @ts-nocheck", "+run();"] }];
  expect(messages(made)).toEqual(["All of a.ts was exempted from a check"]);
});
