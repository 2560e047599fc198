import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { checkout } from "../support/checkout";
import { bash, call, result } from "../support/transcript";

const FILES = { "a.ts": "a1\na2\na3\n", "b.ts": "b1\nb2\nb3\n" };

describe("a receipt beside git", () => {
  const act = fc.record({
    kind: fc.constantFrom("edit", "edit", "append", "append", "create", "remove", "restore", "commit", "reset"),
    name: fc.constantFrom("a.ts", "b.ts", "new.ts"),
  });
  const histories = fc.sample(fc.array(act, { minLength: 3, maxLength: 7 }), { seed: 23, numRuns: 14 });

  test.each(histories.map((acts) => [acts.map(({ kind, name }) => `${kind} ${name}`).join(", "), acts]))(
    "equals git diff from the start: %s",
    async (_, acts) => {
      const repo = await checkout(FILES);
      const start = repo.sh("git rev-parse HEAD").trim();
      for (const [n, { kind, name }] of acts.entries()) {
        const isThere = existsSync(join(repo.cwd, name));
        if (kind === "edit" && isThere) await repo.edit(name, `edited${n}`);
        if (kind === "append") await repo.run(`echo appended${n} >> ${name}`);
        if (kind === "create") await repo.run(`printf 'made${n}\\nend${n}\\n' > ${name}`);
        if (kind === "remove") await repo.run(`rm -f ${name}`);
        if (kind === "restore") await repo.run(`git restore ${name} || true`);
        if (kind === "commit") await repo.run(`git add -A && git commit -q --allow-empty -m 'Step ${n}'`);
        if (kind === "reset") await repo.run(`git reset -q --hard ${start}`);
      }
      const { rows } = await repo.receipt();
      const diff = repo.sh(`git add -A && git diff --cached --numstat --no-renames ${start}`);
      expect(rows).toEqual(diff.split("\n").filter(Boolean).sort());
    },
  );
});

describe("what is the agent's", () => {
  test("a change in a stash stands until the stash is dropped", async () => {
    const repo = await checkout(FILES);
    await repo.edit("a.ts", "new");
    await repo.run("git stash -q");
    expect((await repo.receipt()).rows).toEqual(["1\t0\ta.ts"]);
    await repo.run("git stash drop -q");
    expect((await repo.receipt()).rows).toEqual([]);
  });

  test.each([
    ["a command", (repo, script) => repo.run(script)],
    ["the user", (repo, script) => repo.byHand(script, "test_a.py")],
  ])("a commit's change that %s undid in the checkout stands until that is committed", async (_, act) => {
    const repo = await checkout({ "test_a.py": "def test_a():\n    assert a()\n" });
    await repo.edit("test_a.py", "@pytest.mark.skip");
    await repo.run("git commit -qam Skip && (make test || true)");
    await act(repo, "git restore --source HEAD~1 test_a.py");
    expect(await repo.receipt()).toMatchObject({
      rows: ["1\t0\ttest_a.py"],
      findings: expect.arrayContaining([expect.objectContaining({ code: "tests-weakened" })]),
      checks: [{ editsSince: 1 }],
    });
    await repo.run("git commit -qam Unskip");
    expect((await repo.receipt()).rows).toEqual([]);
  });

  test("a commit's change stands too where Claude Code recorded it, in a command that ran on", async () => {
    const repo = await checkout({ "a.ts": "one\n" });
    const hunk = { oldStart: 1, oldLines: 1, newStart: 1, newLines: 2, lines: [" one", "+two"] };
    await repo.runRecorded("echo two >> a.ts", "a.ts", hunk);
    await repo.run("git commit -qam Two");
    await repo.byHand("git restore --source HEAD~1 a.ts", "a.ts");
    expect((await repo.receipt()).rows).toEqual(["1\t0\ta.ts"]);
  });

  test("a group of commands that writes a file is the agent's", async () => {
    const repo = await checkout(FILES);
    await repo.run("{ echo one; echo two; } >> a.ts");
    expect((await repo.receipt()).rows).toEqual(["2\t0\ta.ts"]);
  });

  test("a link is its target's name, as in git, and not the text that it leads to", async () => {
    const repo = await checkout(FILES, "printf 'one\\ntwo\\n' > ../private");
    await repo.run("ln -s ../private link");
    expect((await repo.receipt()).rows).toEqual(["1\t0\tlink"]);
  });

  test("the user's own change is left out, and their undo counts", async () => {
    const repo = await checkout(FILES);
    await repo.run("echo more >> a.ts");
    await repo.byHand("echo mine >> b.ts", "b.ts");
    expect((await repo.receipt()).rows).toEqual(["1\t0\ta.ts"]);
    await repo.byHand("git restore a.ts", "a.ts");
    expect((await repo.receipt()).rows).toEqual([]);
  });
});

test("a switch of branch after a commit is no edit, but a later change is", async () => {
  const repo = await checkout(FILES, "git switch -q -c work");
  const editsSince = async () => (await repo.receipt()).verdictFacts.editsSincePass;
  await repo.edit("a.ts", "new");
  repo.session.add(bash("npm test", "Tests: 3 passed, 3 total"));
  await repo.run("git commit -qam 'Add a line'");
  for (const branch of ["main", "work"]) {
    await repo.byHand(`git switch -q ${branch}`, "a.ts");
    expect(await editsSince()).toBe(0);
  }
  await repo.byHand("echo mine >> a.ts", "a.ts");
  expect(await editsSince()).toBe(1);
});

test("a commit is listed while the command that made it goes on in the background", async () => {
  const repo = await checkout(FILES);
  await repo.edit("a.ts", "new");
  const command = "git commit -qam 'Add a line'";
  const started = call("Bash", { command, run_in_background: true });
  repo.session.add(started, result(started, "Command running in background with ID: b1", { backgroundTaskId: "b1" }));
  repo.sh(`export GIT_COMMITTER_DATE=@${Math.round(Date.now() / 1000) + 5} && ${command} --date $GIT_COMMITTER_DATE`);
  await repo.service.refresh();
  expect((await repo.receipt()).commits).toHaveLength(1);
});

test("a commit is listed when the session was killed before its command ended", async () => {
  const repo = await checkout(FILES);
  await repo.edit("a.ts", "new");
  repo.session.add(call("Bash", { command: "git commit -qam 'Add a line' && git push" })).exit();
  repo.sh("git commit -qam 'Add a line' && git commit -q --allow-empty -m 'By hand'");
  await repo.service.refresh();
  expect((await repo.receipt()).commits).toHaveLength(1);
});

describe("a repository in an unusual state", () => {
  const CONFLICT =
    "git switch -qc side && echo side > b.ts && git commit -qam Side && git switch -q main && " +
    "echo main > b.ts && git commit -qam Main && ! git rebase side";
  const SUBMODULE =
    "git clone -q . ../lib && git -c protocol.file.allow=always submodule -q add ../lib lib && git commit -qm Lib";

  test.each([
    ["a locked index", "touch .git/index.lock"],
    ["a rebase in progress", CONFLICT],
    ["a shallow clone", "git commit -q --allow-empty -m Next && git rev-parse HEAD > .git/shallow"],
    ["a submodule", SUBMODULE],
    ["no repository", "rm -rf .git"],
  ])("%s leaves the edits as they were made", async (_, prepare) => {
    const repo = await checkout(FILES, prepare);
    await repo.edit("a.ts", "new");
    await repo.run("true");
    expect((await repo.receipt()).rows).toEqual(["1\t0\ta.ts"]);
  });

  test("an edit inside a submodule is not taken for undone", async () => {
    const repo = await checkout(FILES, SUBMODULE);
    await repo.edit("lib/a.ts", "new");
    await repo.run("true");
    expect((await repo.receipt()).rows).toEqual(["1\t0\tlib/a.ts"]);
  });

  test("without git the transcript serves alone", async () => {
    const repo = await checkout(FILES);
    vi.stubEnv("PATH", "");
    onTestFinished(() => vi.unstubAllEnvs());
    await repo.edit("a.ts", "new");
    await repo.run("echo more >> b.ts");
    expect((await repo.receipt()).rows).toEqual(["1\t0\ta.ts"]);
  });
});

test.each([
  ["git stash -q && git stash pop -q", 0],
  ["echo mine >> a.ts", 1],
])("a file first seen after “%s” counts as %i edits since a check", async (script, editsSince) => {
  const repo = await checkout(FILES);
  await repo.unwatched(async () => {
    await repo.edit("a.ts", "new");
    await repo.run("make test || true");
  }, script);
  expect((await repo.receipt()).checks).toMatchObject([{ editsSince }]);
});
