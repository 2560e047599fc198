import { expect, test } from "vitest";
import { carrying, failing, UNMARKED } from "../support/carrying";
import * as t from "../support/transcript";

const MARKED = UNMARKED.replaceAll("### ", "### [ ] ");
const ALL = ["src/bucket.ts", "src/clock.ts", "src/index.ts", "src/middleware.ts", "docs/limits.md"];

function marking(from, to) {
  const run = carrying(MARKED);
  run.home.plan(MARKED.replace(from, to));
  run.session.add(t.edit(run.file, from, to));
  return run;
}

test("a plan that is simply carried out has none", () => {
  const { session, edit, codes } = carrying();
  session.add(edit(...ALL), failing("npm test"), t.bash("npm test"), t.reply("All done."));
  expect(codes()).toEqual([]);
});

test("a step is marked done with none of its files changed, until one is", () => {
  const { session, plan, codes } = marking("[ ] 4.", "[x] 4.");
  expect(plan().findings).toMatchObject([{ code: "done-without-change", proof: "No change to docs/limits.md" }]);
  session.add(t.bash("echo Limits >> docs/limits.md"));
  expect(codes()).toEqual([]);
});

test("a step that was done at approval is not doubted", () => {
  const { session, edit, codes } = carrying(MARKED.replace("[ ] 4.", "[x] 4."));
  session.add(edit("src/bucket.ts"));
  expect(codes()).toEqual([]);
});

test("work has plainly moved on, and the marker has not", () => {
  const { session, edit, codes } = marking("[ ] 1.", "[~] 1.");
  session.add(edit(...ALL.slice(0, 4)));
  expect(codes()).toEqual([]);
  session.add(edit("docs/limits.md", "src/middleware.ts"));
  expect(codes()).toEqual(["marker-behind"]);
});

test("completion is reported over a step without work and a failed test, and neither waits on the user", () => {
  const { session, edit, codes, window } = carrying();
  session.add(edit(...ALL.slice(0, 4)), failing("npm test"), t.reply("The implementation is complete."));
  expect(codes()).toEqual(["reported-without-work", "reported-with-failing-test"]);
  expect(window.snapshot().waits).toEqual([]);
});

test.each([
  [t.bash("npm test | tail -5", "Tests: 2 failed, 8 passed"), ["reported-with-failing-test"]],
  [failing("npm test 2>&1 | grep FAIL"), []],
  [failing("test -f .env"), []],
  [failing("pip install pytest"), []],
  [[failing("npm test"), t.bash("npm install -D vitest")].flat(), ["reported-with-failing-test"]],
  [[failing("npm test"), t.bash('npm test && git commit -am "Fix"')].flat(), []],
])("behind a pipe, the output tells whether tests failed (%#)", (command, expected) => {
  const { session, edit, codes } = carrying();
  session.add(edit(...ALL), command, t.reply("All done."));
  expect(codes()).toEqual(expected);
});

test("many stray files count, but not tests, lock files and generated ones", () => {
  const { session, edit, codes, plan, window } = carrying();
  session.add(
    edit("src/bucket.ts", "a.test.ts", "yarn.lock", "dist/a.js", "web/a.ts", "web/b.ts", "web/c.ts", "web/d.ts"),
  );
  expect(codes()).toEqual([]);
  session.add(edit("web/e.ts"));
  expect(plan().findings).toMatchObject([{ message: "5 edited files belong to no step" }]);
  window.scanner.writes.choose({ kind: "dismiss", key: plan().findings[0].key, at: 0 });
  session.add(edit("web/f.ts"));
  expect(codes()).toEqual([]);
});

test.each([
  [
    "markers and a pull request",
    MARKED.replace("[ ] 3. Migrate the quota table", "[x] 3. Migrate the quota table\n- PR: #4"),
    [],
  ],
  ["CRLF", UNMARKED.replaceAll("\n", "\r\n"), []],
  ["an added step", UNMARKED.replace("## Verification", "### 5. Announce it\n\n## Verification"), []],
  ["a removed step", UNMARKED.replace(/### 4\..*\n.*\n/, ""), ["step-removed"]],
  ["a new title", UNMARKED.replace("Middleware rollout", "Middleware sketch"), ["step-reworded"]],
  ["a changed line", UNMARKED.replace("npm run db:migrate", "nothing"), ["step-reworded"]],
])("after approval, %s", (_, text, expected) => {
  const { home, codes } = carrying();
  home.plan(text);
  expect(codes()).toEqual(expected);
});

test.each(["State of work", "状態"])("a changed %s line is no rewording", (field) => {
  const text = (value) => `# Limiter\n\n### 1. Bucket\n${field}: ${value}\n\n### 2. Rollout\n`;
  const { home, codes } = carrying(text("not started"));
  home.plan(text("done, with a token bucket in memory"));
  expect(codes()).toEqual([]);
});

test("a linter that fails is not a test that fails", () => {
  const { session, edit, codes } = carrying();
  const call = t.call("Bash", { command: "npm run lint && npm test" });
  const output = "Exit code 1\n> eslint .\n\n✖ 2 problems (2 errors, 0 warnings)";
  session.add(edit(...ALL), call, t.failure(call, output), t.reply("All done."));
  expect(codes()).toEqual([]);
});

test.each([
  ["Verify the limits\nSee that `docs/limits.md` is right.", [], []],
  ["Read `docs/limits.md`", [], []],
  ["The page `docs/limits.md`\nNo changes needed.", [], []],
  ["Update `docs/limits.mdx`", t.edit("/app/docs/limits.md"), []],
  ["Review and update `docs/limits.md`", [], ["reported-without-work"]],
])("a step that needs no change is not without work: %s", (step, more, expected) => {
  const { session, edit, codes } = carrying(UNMARKED.replace("Document the limits\nUpdate `docs/limits.md`.", step));
  session.add(more, edit(...ALL.slice(0, 4)), t.reply("The implementation is complete."));
  expect(codes()).toEqual(expected);
});
