import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DAY } from "../../../src/core/base/time";
import { checkout } from "../../support/checkout";
import { ScratchSession } from "../../support/configDir";
import { planText } from "../../support/scan";
import * as t from "../../support/transcript";

const OLD = "export const limits = loadLimitsFromDisk();";
const BURST = "const burst = limits.for(route)?.burst ?? 50;";
const REFILL = "const refill = limits.for(route)?.refill ?? 10;";
const REST = Array.from({ length: 6 }, (_, index) => `export const route${index} = registerRoute(${index});\n`).join(
  "",
);
const FILES = { "a.ts": `${OLD}\n${REST}`, "b.ts": "export {};\n" };

const NOBODY = { origins: [], isUnclear: false };

/** Git's dates are whole seconds, so a test sets them apart from what sessions do. */
const dated = (author, committer = author) => {
  const date = (days) => `"@${Math.round((Date.now() + days * DAY) / 1000)} +0000"`;
  return `export GIT_AUTHOR_DATE=${date(author)} GIT_COMMITTER_DATE=${date(committer)}`;
};

/** Does what the Write tool does, and gives its entries. */
function written(filePath, content, originalFile = null) {
  writeFileSync(filePath, content);
  const type = originalFile === null ? "create" : "update";
  return t.tool("Write", { file_path: filePath, content }, "", {
    type,
    filePath,
    content,
    originalFile,
    structuredPatch: [],
  });
}

async function edited(...lines) {
  const repo = await checkout(FILES);
  repo.session.add(t.reply("Ready."), t.prompt("Default the burst to 50"));
  for (const line of lines) await repo.edit("a.ts", line);
  const why = (name, line, text = readFileSync(join(repo.cwd, name), "utf8")) => {
    const number = text.split("\n").findIndex((one) => one.trim() === line) + 1;
    return repo.service.why({ path: join(repo.cwd, name), line: { number, text } });
  };
  const origin = { session: repo.session.id, turn: 2, prompt: "Default the burst to 50" };
  const other = (cwd, ...entries) => {
    const configDir = join(repo.cwd, "../.claude");
    const session = new ScratchSession(configDir, join(repo.cwd, cwd)).add(t.prompt("Refill by ten"), ...entries);
    repo.service.scanner.trails.lookEverywhere();
    return { session: session.id, turn: 1 };
  };
  return { ...repo, why, origin, other, head: () => repo.sh("git rev-parse HEAD").trim() };
}

test("an uncommitted line is traced in the unsaved text, and a person's line is not", async () => {
  const { why, origin } = await edited(BURST);
  const unsaved = `${REFILL}\r\n\r\n${BURST}\r\n${OLD}\r\n`;
  expect((await why("a.ts", BURST, unsaved)).origins).toMatchObject([{ ...origin, commit: null }]);
  expect(await why("a.ts", REFILL, unsaved)).toEqual({ origins: [], isUnclear: false });
  expect(await why("a.ts", OLD)).toEqual({ origins: [], isUnclear: false });
});

test("a line is traced through a squash merge and a rename", async () => {
  const { why, origin, sh, head, service, cwd } = await edited(BURST);
  sh("git switch -qc work && git commit -qam Work && git switch -q main && git merge --squash work");
  sh("git commit -qm Squash && git branch -D work");
  const commit = head();
  sh("git mv a.ts é.ts && git commit -qm Rename");
  expect((await why("é.ts", BURST)).origins).toMatchObject([{ ...origin, commit }]);
  expect((await service.why({ path: join(cwd, "é.ts"), line: null })).origins).toMatchObject([origin]);
  expect((await service.why({ path: join(cwd, "b.ts"), line: null })).origins).toEqual([]);
});

test("a line that a person moved to another file keeps its turn", async () => {
  const { why, origin, sh, head } = await edited(BURST, REFILL);
  sh("git commit -qam Work");
  const commit = head();
  sh("head -2 a.ts >> b.ts && tail -n +3 a.ts > rest && mv rest a.ts && git commit -qam Move");
  expect((await why("b.ts", BURST)).origins).toMatchObject([{ ...origin, commit }]);
});

test("a line is traced from another worktree", async () => {
  const { why, origin, sh } = await edited(BURST);
  sh("git commit -qam Work && git worktree add -q ../other");
  expect((await why("../other/a.ts", BURST)).origins).toMatchObject([origin]);
});

test("a line is traced through a link to its folder, with what its diff and Resume need", async () => {
  const { why, origin, sh, cwd } = await edited(BURST);
  sh('ln -s "$PWD" ../link');
  const transcript = { name: "a.ts", cwd, configDir: expect.stringContaining(".claude") };
  expect((await why("../link/a.ts", BURST)).origins).toMatchObject([{ ...origin, transcript }]);
});

test("a line committed before a session wrote the same stays the person's", async () => {
  const { why, sh } = await edited(OLD);
  sh("git checkout a.ts");
  expect((await why("a.ts", OLD)).origins).toEqual([]);
});

test("a person's copy of a line in another file gets no session", async () => {
  const { why, sh } = await edited(BURST);
  expect((await why("b.ts", BURST, `${BURST}\nexport {};\n`)).origins).toEqual([]);
  sh("git commit -qam Work && head -1 a.ts >> b.ts && echo >> a.ts && git commit -qam Copy");
  expect((await why("b.ts", BURST)).origins).toEqual([]);
});

test("a short line is told by the lines around it, or says that it cannot be", async () => {
  const { why, origin } = await edited(BURST, "}", REFILL);
  expect((await why("a.ts", "}", `${BURST}\n}\n${REFILL}\n`)).origins).toMatchObject([origin]);
  expect(await why("a.ts", "}", `${BURST}\n}\n${OLD}\n`)).toEqual({ origins: [], isUnclear: true });
  expect(await why("a.ts", "}", `${BURST}\n${REFILL}\n}\n`)).toEqual({ origins: [], isUnclear: true });
});

test.each([
  ["a rebase", "git rebase -q main"],
  ["an amend", "git commit -q --amend -m Better"],
  ["a cherry-pick", "git switch -q main && git cherry-pick work"],
])("a line is traced through %s", async (_, script) => {
  const { why, origin, sh, head } = await edited(BURST);
  sh("git switch -qc work && git commit -qam Work && git switch -q main && echo >> b.ts && git commit -qam Other");
  sh(`${dated(20)} && git switch -q work && ${script}`);
  expect((await why("a.ts", BURST)).origins).toMatchObject([{ ...origin, commit: head() }]);
});

test("a line that is amended into an older commit is traced", async () => {
  const { why, origin, sh, head } = await edited(BURST);
  sh("git commit -qa --amend --no-edit");
  expect((await why("a.ts", BURST)).origins).toMatchObject([{ ...origin, commit: head() }]);
});

test("a rebase does not give a person's line to a session that wrote the same later", async () => {
  const { why, sh, edit } = await edited();
  sh(`${dated(-2)} && git switch -qc mine && echo '${BURST}' >> a.ts && git commit -qam Mine && git switch -q main`);
  await edit("a.ts", BURST);
  sh(`${dated(1)} && git checkout a.ts && echo >> b.ts && git commit -qam Other && git rebase -q main mine`);
  expect(await why("a.ts", BURST)).toEqual(NOBODY);
});

test("a line that a person changed, or deleted and typed again, is theirs", async () => {
  const { why, sh } = await edited(BURST);
  const changed = BURST.replace("50", "60");
  sh("git commit -qam Work");
  expect(await why("a.ts", changed, `${changed}\n${FILES["a.ts"]}`)).toEqual(NOBODY);
  sh(`${dated(1)} && git checkout HEAD~ a.ts && git commit -qm Delete && echo '${BURST}' >> a.ts`);
  expect(await why("a.ts", BURST)).toEqual(NOBODY);
  sh(`${dated(60)} && git commit -qam Again`);
  expect(await why("a.ts", BURST)).toEqual(NOBODY);
});

test("one line of work that was given up weeks ago is no proof", async () => {
  const { why, sh } = await edited(BURST, REFILL, "const one = 1;", "const two = 2;");
  sh(`${dated(30)} && git checkout a.ts && echo '${BURST}' >> a.ts && git commit -qam Mine`);
  expect((await why("a.ts", BURST)).origins).toEqual([]);
});

test("a line that a person indented or formatted keeps its turn", async () => {
  const line = "import { burst } from './limits/defaults'";
  const { why, origin, sh, head, cwd } = await edited(line);
  sh("git commit -qam Work");
  const commit = head();
  writeFileSync(join(cwd, "a.ts"), `\uFEFF\t${line}\r\n`);
  sh(`${dated(1)} && git commit -qam Indent`);
  expect((await why("a.ts", line)).origins).toMatchObject([{ ...origin, commit }]);
  const formatted = 'import {burst} from "./limits/defaults";';
  expect((await why("a.ts", formatted, formatted)).origins).toMatchObject([origin]);
});

test("a turn that only indented a line gives way to the one that wrote it, or says so", async () => {
  const { why, origin, other, cwd, sh } = await edited(BURST);
  const before = readFileSync(join(cwd, "a.ts"), "utf8");
  const mover = other(".", written(join(cwd, "a.ts"), before.replace(/^(?=.)/gm, "  "), before));
  sh("git commit -qam Work");
  expect((await why("a.ts", BURST)).origins).toMatchObject([{ ...origin, onlyMoved: false }]);
  expect((await why("a.ts", OLD)).origins).toMatchObject([{ ...mover, onlyMoved: true }]);
});

test("a formatter that a session runs wraps its own lines, and takes none of a person's", async () => {
  const { why, origin, run } = await edited("export const routes = loadLimitsOfEachRoute();");
  await run("sed 's/ = load/ =|  load/' a.ts | tr '|' '\\n' > new && cat new > a.ts && rm new");
  expect((await why("a.ts", "loadLimitsOfEachRoute();")).origins).toMatchObject([origin]);
  expect(await why("a.ts", "loadLimitsFromDisk();")).toEqual(NOBODY);
});

test("a session that moves a person's file, or commits their line, has not written it", async () => {
  const { why, run, unwatched, sh } = await edited();
  await run("mv a.ts c.ts");
  expect(await why("c.ts", OLD)).toEqual(NOBODY);
  await unwatched(async () => {
    sh(`echo '${REFILL}' >> b.ts`);
    await run(`cat >> b.ts <<EOF\n${BURST}\nEOF\ngit commit -m Both b.ts`);
  }, "true");
  expect(await why("b.ts", REFILL)).toEqual(NOBODY);
  expect((await why("b.ts", BURST)).origins).toHaveLength(1);
});

test("a shell's edit is traced from Claude Code's diff, or else from its here-document", async () => {
  const { why, other, cwd } = await edited();
  const hunks = [{ oldStart: 1, oldLines: 0, newStart: 1, newLines: 1, lines: [`+${BURST}`] }];
  const bashEditDiff = { files: [{ filePath: join(cwd, "b.ts"), hunks }] };
  const recorded = other(".", t.tool("Bash", { command: "node generate.js" }, "", { stdout: "", bashEditDiff }));
  const scripted = other(".", t.bash(`cat >> b.ts <<'EOF'\n${REFILL}\nEOF`));
  expect((await why("b.ts", BURST, `${BURST}\n${REFILL}\n`)).origins).toMatchObject([recorded]);
  expect((await why("b.ts", REFILL, `${BURST}\n${REFILL}\n`)).origins).toMatchObject([scripted]);
});

test("of two sessions that wrote a line, it is the last one's before the commit", async () => {
  const { why, other, cwd, sh } = await edited(BURST);
  const second = other(".", written(join(cwd, "a.ts"), `${BURST}\n`, ""));
  sh("git commit -qam Work");
  expect((await why("a.ts", BURST)).origins).toMatchObject([second]);
});

test.each(["..", "src"])("a session that started in %s is found", async (folder) => {
  const { why, other, cwd, sh, service } = await edited();
  sh("mkdir src");
  const origin = other(folder, written(join(cwd, "src/c.ts"), `${REFILL}\n`));
  expect((await why("src/c.ts", REFILL)).origins).toMatchObject([origin]);
  expect((await service.why({ path: join(cwd, "src/c.ts"), line: null })).origins).toMatchObject([origin]);
});

test("a removed worktree's session is known by its commit, and a removed project's is not taken for one", async () => {
  const { why, other, cwd, sh } = await edited();
  sh("git worktree add -q ../work && mkdir ../scratch");
  const write = written(join(cwd, "../work/c.ts"), `${REFILL}\n`);
  const origin = other(
    "../work",
    write,
    t.bash("git commit -m Work", sh("cd ../work && git add . && git commit -m Work")),
  );
  other(
    "../scratch",
    written(join(cwd, "../scratch/c.ts"), `${REFILL}\n`),
    t.bash("git commit -m S", "[main 1a2b3c4] S"),
  );
  sh(
    `${dated(1)} && git merge --squash work && git commit -qm Squash && git worktree remove ../work && rm -r ../scratch`,
  );
  expect((await why("c.ts", REFILL)).origins).toMatchObject([origin]);
});

test("a subagent's line is its session's", async () => {
  const { why, origin, session, cwd, service } = await edited();
  session.addToSubagent("one", t.prompt("Write it"), t.edit(join(cwd, "b.ts"), "export {};", BURST));
  await service.refresh();
  expect((await why("b.ts", BURST, BURST)).origins).toMatchObject([origin]);
});

test("a line has the step of its own edit, and the checks of a later turn", async () => {
  const { why, session, cwd, service } = await edited();
  const plan = planText("Limits", "  Burst in `c.ts`", "  Refill in `d.ts`");
  const checksAfter = async (...entries) => {
    session.add(...entries, t.reply("Done."), t.prompt("Check the limits"));
    await service.refresh();
    const [{ checks, checkKinds }] = (await why("d.ts", REFILL)).origins;
    return `${checkKinds} ${checks}`;
  };
  session.add(t.approval(plan, join(cwd, "../.claude/plans/plan.md")));
  session.add(written(join(cwd, "c.ts"), BURST), written(join(cwd, "d.ts"), REFILL));
  expect(await checksAfter()).toBe(" null");
  expect((await why("c.ts", BURST)).origins[0].step).toMatch(/1: Burst in/);
  expect((await why("d.ts", REFILL)).origins[0].step).toMatch(/2: Refill in/);
  const failing = t.call("Bash", { command: "npm test" });
  expect(await checksAfter(failing, t.failure(failing, "Exit code 1\nTests  1 failed (1)"))).toBe("test failed");
  expect(await checksAfter(t.bash("npx tsc --noEmit"))).toBe("test failed");
  expect(await checksAfter(t.bash("npm test", "Tests  3 passed (3)"))).toBe("test passed");
});

test("a line of a session that began with an approved plan shows that plan", async () => {
  const { why, cwd, service } = await edited();
  new ScratchSession(join(cwd, "../.claude"), cwd)
    .add(t.continuation(planText("Limits", "  Burst in `c.ts`"), "gone"), t.reply("Shall I start?"))
    .add(t.prompt("yes"), written(join(cwd, "c.ts"), BURST));
  await service.refresh();
  expect((await why("c.ts", BURST)).origins[0].prompt).toContain("Limits");
});

test("a line that a commit soon restores keeps its turn", async () => {
  const { why, origin, sh } = await edited(BURST);
  sh(`git commit -qam Work && ${dated(1)} && git revert HEAD && ${dated(2)} && git revert HEAD`);
  expect((await why("a.ts", BURST)).origins).toMatchObject([origin]);
});

test("a turn that carried a person's line to another file says that it only moved it", async () => {
  const { why, other, cwd } = await edited();
  const mover = other(
    ".",
    written(join(cwd, "c.ts"), `${OLD}\n${BURST}\n`),
    written(join(cwd, "a.ts"), REST, FILES["a.ts"]),
  );
  expect((await why("c.ts", OLD)).origins).toMatchObject([{ ...mover, onlyMoved: true }]);
  expect((await why("c.ts", BURST)).origins).toMatchObject([{ ...mover, onlyMoved: false }]);
});

test("a forgotten session with a plan is gone from why, the search, its page and every file", async () => {
  const { why, session, cwd, service, run } = await edited(BURST);
  const own = join(cwd, "../.claude/waypoint");
  const plan = planText("Limits", "  Burst in `a.ts`");
  session.add(t.reply("Done."), t.prompt("Now plan the zanzibar"), t.approval(plan, join(own, "../plans/plan.md")));
  await run("git commit -am Work");
  session.add(t.reply("The quokka is committed.")).exit();
  await service.refresh();
  const traces = async () => [
    (await why("a.ts", BURST)).origins.length,
    (await service.search({ text: "zanzibar", everywhere: true, limit: 5 })).results.length,
    (await service.sessionView(session.id, 1)) !== null,
    spawnSync("grep", ["-rlE", "zanzibar|quokka", own], { encoding: "utf8" }).stdout,
  ];
  await expect.poll(traces).toEqual([1, 1, true, expect.stringContaining("trails")]);
  await service.write("forgetSession", session.id, Date.now());
  expect(await traces()).toEqual([0, 0, false, ""]);
});

test("an edit whose result Claude Code wrote before its call is traced", async () => {
  const { why, other, cwd } = await edited();
  const [call, result] = written(join(cwd, "c.ts"), BURST);
  const origin = other(".", result, t.say("Writing it."), call, t.reply("Done."));
  expect((await why("c.ts", BURST)).origins).toMatchObject([origin]);
});
