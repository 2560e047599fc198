import { execFileSync } from "node:child_process";
import { rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { LocalScanService } from "../../src/tracker/scan/localScanService";
import { put, ScratchHome, scopeOf } from "../support/configDir";
import * as t from "../support/transcript";

const PLAN = "# Rate limiter\n\n### [ ] WP1: Bucket\nAdd it.";
const PULL = "https://github.com/acme/shop-api/pull/40";

let home: ScratchHome;
let readers: LocalScanService[];
beforeEach(() => {
  [home, readers] = [new ScratchHome(), []];
});
afterEach(() => {
  for (const reader of readers) reader.dispose();
  home.remove();
});

async function read() {
  const reader = new LocalScanService(
    { scope: scopeOf(home), now: Date.now, mode: "once" },
    { onScan() {}, onFailure: expect.fail },
  );
  readers.push(reader);
  await reader.refresh();
  return reader;
}
const labelsOf = (facts) => facts.map(({ label, note }) => [label, note].filter(Boolean).join(" "));
const edit = (path, from, to) =>
  t.tool("Edit", { file_path: path, old_string: from, new_string: to }, "", {
    originalFile: `${from}\n`,
    structuredPatch: [{ oldStart: 1, oldLines: 1, newStart: 1, newLines: 1, lines: [`-${from}`, `+${to}`] }],
  });

test("each turn has its own words, plan events, files, checks and pull requests", async () => {
  const [file, first] = [home.plan(PLAN), t.present(PLAN, home.planPath())];
  const [limits, routes] = ["limits.ts", "routes.ts"].map((name) => join(home.workspace, name));
  const session = home
    .session()
    .add(
      [t.prompt("Plan a limiter"), first, t.rejection(first, "Shorter"), t.approval(PLAN, file), t.reply("One step.")],
      [t.prompt("Default the burst"), t.say("Looking."), edit(limits, "10", "20"), edit(limits, "20", "50")],
      [edit(routes, "a", "b"), t.bash("npm test", "94 passed"), t.bash("gh pr create", PULL), t.reply("It is 50.")],
    );
  const reader = await read();
  const { turns } = await reader.sessionView(session.id, 1);
  expect(turns.map(({ prompt, lastWords, facts }) => [prompt, lastWords, ...labelsOf(facts)])).toEqual([
    ["Plan a limiter", "One step.", "Plan sent back", "Plan approved after 1 revision"],
    ["Default the burst", "It is 50.", "2 files", "tests passed", "#40"],
  ]);
  expect(turns[1].facts[0].lines).toEqual({ added: 2, removed: 2 });
  expect(labelsOf(turns[1].files)).toEqual(["limits.ts", "routes.ts"]);
  expect(await reader.turnText(session.id, turns[0].facts[1].intent.text)).toBe(PLAN);
});

test.each([
  [120, 1, 1, 120],
  [120, 120, 1, 120],
  [300, 1, 1, 120],
  [300, 150, 91, 210],
  [300, 999, 181, 300],
])("of %i turns, those near turn %i are %i to %i", async (count, near, first, last) => {
  const session = home.session();
  for (let number = 1; number <= count; number++) session.add(t.prompt(`Part ${number}`), t.reply("Done."));
  const { turns, from } = await (await read()).sessionView(session.id, near);
  const prompts = turns.flatMap((turn) => turn?.prompt ?? []);
  expect([turns.length, prompts[0], prompts.at(-1)]).toEqual([count, `Part ${first}`, `Part ${last}`]);
  expect(turns[first - 1].number).toBe(first);
  expect(from).toBeGreaterThan(0);
});

test("a session outside the list is followed without a scan, and seen to become live", async () => {
  const session = home.session({ cwd: join(home.home, "billing") }).add(t.prompt("Raise it"), t.reply("Done."));
  const reader = await read();
  expect(await reader.sessionView(session.id, 1)).toMatchObject({ resume: { label: "Resume" }, turns: [{}] });
  session.add(t.prompt("Again"), t.reply("Done again.")).live();
  expect(await reader.sessionView(session.id, 1)).toMatchObject({
    resume: { label: "Go to session" },
    turns: [{}, { lastWords: "Done again." }],
  });
});

test("files of one name are told apart by their folders", async () => {
  const paths = ["cli/src/index.ts", "core/src/index.ts", "core/test/index.ts", "core/a.ts"];
  const session = home
    .session()
    .add(t.prompt("Edit"), ...paths.map((path) => edit(join(home.workspace, path), "a", "b")));
  const { turns } = await (await read()).sessionView(session.id, 1);
  expect(labelsOf(turns[0].files).sort()).toEqual(["a.ts", "cli/src/index.ts", "core/src/index.ts", "test/index.ts"]);
});

test("a turn's diff opens though a later turn starts the file afresh", async () => {
  const path = join(home.workspace, "a.ts");
  const session = home.session().add(t.prompt("Raise it"), edit(path, "10", "50"), t.reply("Done."));
  session.add(t.prompt("Now on main"), t.bash("git checkout main"), edit(path, "10", "20"), t.reply("Done."));
  const reader = await read();
  const { query } = (await reader.sessionView(session.id, 1)).turns[0].facts[0].intent;
  expect(await reader.diffs(query, path)).toMatchObject([{ diff: { before: "10\n", after: "50\n" } }]);
});

test("many runs of a kind give one link, and a failure that was mended gives none", async () => {
  const session = home.session().add(t.prompt("Test it"), t.bash("npx vitest run a.test.ts", "Tests  1 failed (1)"));
  for (const file of ["b.test.ts", "c.test.ts", ""])
    session.add(t.bash(`npx vitest run ${file}`, "Tests  4 passed (4)"));
  const { turns } = await (await read()).sessionView(session.id, 1);
  expect(turns[0].facts).toMatchObject([{ label: "tests passed", hint: "npx vitest run" }]);
});

test("a prompt's own words are told from what an app put before them", async () => {
  const prompts = [
    "<app>Be brief.</app>\n\nFix it",
    "<app>Be brief.</app>\n<app>\nRead plan.md\n</app>",
    "Fix <b>it</b>",
  ];
  const session = home.session().add(...prompts.flatMap((text) => [t.prompt(text), t.reply("Done.")]));
  const { turns } = await (await read()).sessionView(session.id, 1);
  expect(turns.map(({ prompt }) => prompt)).toEqual(prompts);
  expect(turns.map(({ ownWords }) => ownWords)).toEqual(["Fix it", "Read plan.md", undefined]);
});

test("prompts and last words are whole and masked", async () => {
  const text = (secret) => `${"Keep going. ".repeat(500)}\nAPI_TOKEN=${secret} ends it`;
  const leaking = text("k8Zq2xW9vB4nM7pL1sD5");
  const session = home.session().add(t.prompt(leaking), t.reply(leaking));
  const { turns } = await (await read()).sessionView(session.id, 1);
  expect(turns).toMatchObject([{ prompt: text("***"), lastWords: text("***") }]);
});

test.each(["old", "elsewhere"])("the links of a session that is %s lead to its diff and output", async (kind) => {
  const session = home.session(kind === "old" ? {} : { cwd: join(home.home, "billing") });
  session.add(
    t.prompt("Raise it"),
    edit(join(session.cwd, "a.ts"), "10", "50"),
    t.bash("npm test", "94 passed"),
    t.reply("Done."),
  );
  if (kind === "old") utimesSync(session.transcript, new Date(2020, 0), new Date(2020, 0));
  const reader = await read();
  const view = await reader.sessionView(session.id, 1);
  expect(view).toMatchObject({ title: "Raise it", resume: { cwd: session.cwd, configDir: home.configDir } });
  const [diff, output] = view.turns[0].facts.map(({ intent }) => intent);
  expect(await reader.diffs(diff.query, diff.path)).toMatchObject([{ diff: { before: "10\n", after: "50\n" } }]);
  expect(await reader.output(output.session, output.call)).toEqual({ script: "npm test", output: "94 passed" });
});

test("once the transcript is gone, the page says so and its commit still opens", async () => {
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=dev", "-c", "user.email=dev@example.com", ...args], {
      cwd: home.workspace,
    }).toString();
  git("init", "--quiet", "--initial-branch=main");
  const session = home.session().add(t.prompt("Default the burst"));
  session.add(t.write(put(join(home.workspace, "a.ts"), "burst = 50\n"), "burst = 50\n"));
  git("add", ".");
  const commit = t.call("Bash", { command: "git commit -m Burst" });
  session.add(commit);
  const stdout = git("commit", "-m", "Burst");
  session.add(t.result(commit, stdout, { stdout }), t.reply("Committed."));
  const before = await read();
  const { text } = (await before.sessionView(session.id, 1)).turns[0].facts.at(-1).intent;
  expect(await before.turnText(session.id, text)).toContain("+burst = 50");

  rmSync(session.transcript);
  const after = await read();
  const view = await after.sessionView(session.id, 1);
  expect(view).toMatchObject({ resume: null, notice: expect.stringContaining("transcript is gone") });
  expect(view.turns).toMatchObject([{ prompt: "Default the burst", facts: [{ label: "a.ts", intent: null }, {}] }]);
  expect(await after.turnText(session.id, view.turns[0].facts[1].intent.text)).toContain("+burst = 50");
  expect(await after.sessionView("unknown", 1)).toBeNull();
});
