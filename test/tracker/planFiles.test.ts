import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { task } from "../support/carrying";
import { put } from "../support/configDir";
import { scratchHome, statuses, statusIn, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const NAME = "docs/plans/tide-alerts.md";
const step = (number, title, file) =>
  `### Task ${number}: ${title}\n\n**Files:**\n- Create: \`${file}\`\n\n- [ ] **Step 1: Write a failing test**\n- [ ] **Step 2: Commit**\n`;
const PLAN = `# Tide alerts\n\n${[
  step(1, "Forecast reader", "src/forecast.ts"),
  step(2, "Threshold rule", "src/threshold.ts"),
  step(3, "Message sender", "src/sms.ts"),
].join("\n")}`;

const shown = (content, startLine = 1, totalLines = content.split("\n").length) => ({
  type: "text",
  file: { content, startLine, numLines: content.split("\n").length, totalLines },
});
const slash = (name, args = "") =>
  t.prompt(
    `<command-message>${name}</command-message>\n<command-name>/${name}</command-name>\n<command-args>${args}</command-args>`,
  );
const skill = (name) => t.tool("Skill", { skill: name });
const delegate = (description) => t.tool("Agent", { description });

function repository(name = NAME, text = PLAN) {
  const home = scratchHome();
  const file = put(path.join(home.workspace, name), text);
  const edit = (...names) => names.flatMap((one) => t.edit(path.join(home.workspace, one)));
  return {
    home,
    file,
    edit,
    read: () => t.tool("Read", { file_path: file }, "1\t# Tide alerts", shown(text)),
    work: () => edit("src/forecast.ts", "src/threshold.ts"),
  };
}

describe("a session follows the file that it carries out", () => {
  test.each<[string, (given: ReturnType<typeof repository>) => unknown[]]>([
    ["by its path", ({ read }) => [t.prompt(`Carry out ${NAME}`), read()]],
    ["by a command's argument", ({ read }) => [slash("superpowers:executing-plans", NAME), read()]],
    ["through a command that finds it", ({ read }) => [slash("speckit.implement"), read()]],
    ["through a skill that finds it", ({ read }) => [t.prompt("1"), skill("superpowers:executing-plans"), read()]],
    [
      "by an @-mention",
      ({ file }) => [t.prompt(`@${NAME}`), t.attachment("file", { filename: file, content: shown(PLAN) })],
    ],
    ["by a glob", ({ read }) => [t.prompt("docs/plans/tide-*.md をお願いします"), read()]],
    ["as a goal", ({ read }) => [t.attachment("goal_status", { met: false, sentinel: true, condition: NAME }), read()]],
    [
      "after writing it",
      ({ file }) => [t.prompt("Write a plan"), t.write(file, PLAN), t.reply("Ready."), t.prompt("ok")],
    ],
    ["after reviewing it", ({ read }) => [t.prompt(`Review ${NAME}`), read(), t.reply("Fine."), t.prompt("Go ahead")]],
    [
      "after a yes to its offer",
      ({ read }) => [t.prompt(`Review ${NAME}`), read(), t.reply("Shall I implement it?"), t.prompt("yes")],
    ],
    [
      "after writing it for the user's review",
      ({ file }) => [
        t.prompt("Write a plan for me to review"),
        t.write(file, PLAN),
        t.reply("Ready."),
        t.prompt("lgtm"),
      ],
    ],
    ["when it is also to verify", ({ read }) => [t.prompt(`Run the plan in ${NAME}. Verify each step.`), read()]],
  ])("%s", (_, start) => {
    const given = repository();
    const session = given.home.session().add(...start(given), given.work());
    const { plans } = statusIn(given.home);
    expect(plans).toMatchObject([{ path: given.file, stage: "unknown", sessions: [session.id] }]);
    expect(statuses(plans[0])).toBe("done active pending");
  });

  test.each([
    ["docs/audit-log.md", "@docs/audit-log.md go"],
    ["docs/input-validation.md", "Please do docs/input-validation.md"],
    ["docs/Tide Alerts.md", 'Implement "docs/Tide Alerts.md"'],
  ])("whatever its name, as in %s", (name, prompt) => {
    const { home, file, read, work } = repository(name);
    home.session().add(t.prompt(prompt), read(), work());
    expect(statusIn(home).plans).toMatchObject([{ path: file }]);
  });

  test.each([
    [`cat ${NAME}`, PLAN],
    [`sed -n '1,200p' ${NAME}`, PLAN],
    ["cd docs && head -n 99 plans/tide-alerts.md", PLAN],
    [`git status --short; cat notes.md ${NAME}`, `# Notes\n\n- One\n${PLAN}`],
    [`nl -ba ${NAME} | sed -n 1,99p`, PLAN.replace(/^/gm, "     1\t")],
  ])("read with %s", (command, output) => {
    const { home, file, work } = repository();
    home.session().add(t.prompt(NAME), t.bash(command, output), work());
    fs.rmSync(file);
    expect(windowOn(home).snapshot().plans).toMatchObject([{ path: file, text: PLAN }]);
  });

  test("read by a script that then fails", () => {
    const { home, file, work } = repository();
    const call = t.call("Bash", { command: `cat ${NAME} && git status` });
    home.session().add(t.prompt(NAME), call, t.failure(call, `Exit code 128\n${PLAN}`), work());
    expect(statusIn(home).plans).toMatchObject([{ path: file }]);
  });

  test("that it found by itself, once the work has followed three steps", () => {
    const { home, file, read, work, edit } = repository();
    home.session().add(t.prompt("次の計画を進めて"), read(), work(), edit("src/sms.ts"));
    expect(statusIn(home).plans).toMatchObject([{ path: file }]);
  });

  test.each([".claude/skills/dev-story/SKILL.md", ".claude/commands/plan.md", ".specify/templates/tasks.md"])(
    "and not %s, which says how to work",
    (name) => {
      const { home, file, read, work } = repository();
      const readOther = t.tool("Read", { file_path: path.join(home.workspace, name) }, "", shown(PLAN));
      home.session().add(t.prompt(`${NAME} ${name}`), read(), readOther, work());
      expect(statusIn(home).plans).toMatchObject([{ path: file }]);
    },
  );

  test("when it ticks a box after a change, though no step names a file", () => {
    const story = "# Story 1.2: Login\n\n## Tasks / Subtasks\n\n- [ ] Build the form\n- [ ] Show errors\n";
    const { home, file, read, edit } = repository("docs/stories/1-2-login.md", story);
    const session = home.session().add(slash("bmad-dev-story"), read(), edit("src/Login.tsx"));
    expect(statusIn(home).plans).toEqual([]);
    session.add(t.tool("Edit", { file_path: file, old_string: "[ ] Build", new_string: "[x] Build" }));
    expect(statusIn(home).plans).toMatchObject([{ path: file }]);
  });

  test("when subagents do the work, and no box is ticked", () => {
    const { home, read } = repository();
    home.session().add(t.prompt(`Execute ${NAME}`), read(), delegate("Implement Task 1"), delegate("Implement Task 2"));
    const [{ steps, current }] = statusIn(home).plans;
    expect(current).toBe(steps[1].line);
  });

  test("as soon as its tasks restate the steps", () => {
    const { home, read } = repository();
    home.session().add(t.prompt(`Execute ${NAME}`), read(), task("1", "Forecast reader"), task("2", "Threshold rule"));
    expect(statusIn(home).plans).toMatchObject([{ title: "Tide alerts" }]);
  });

  test("and takes Spec Kit's tasks, not the design beside them", () => {
    const { home, file, read, work } = repository("specs/004-tides/tasks.md");
    const design = ["plan", "data-model", "research", "quickstart", "spec"].flatMap((name) =>
      t.tool("Read", { file_path: file.replace("tasks.md", `${name}.md`) }, "", shown(PLAN)),
    );
    home.session().add(slash("speckit.implement"), read(), design, work());
    expect(statusIn(home).plans.map((plan) => plan.path)).toEqual([file]);
  });
});

describe("there is no plan", () => {
  test.each<[string, (given: ReturnType<typeof repository>) => unknown[]]>([
    ["when it is only written", ({ file }) => [t.prompt("Write a plan"), t.write(file, PLAN)]],
    ["when it is only read", ({ read }) => [t.prompt(`What is in ${NAME}?`), read()]],
    ["when a search came across it", ({ read, work }) => [t.prompt("Fix the crash"), read(), work()]],
    [
      "when other code is changed",
      ({ read, edit }) => [t.prompt(`Implement login like ${NAME}`), read(), edit("src/login.ts")],
    ],
    [
      "when subagents only review its steps",
      ({ read }) => [slash("verify-plan", NAME), read(), delegate("Verify Task 1"), delegate("Verify Task 2")],
    ],
    [
      "when a command only searches it",
      ({ work }) => [t.prompt(NAME), t.bash(`cat ${NAME} | grep -v x`, PLAN), work()],
    ],
  ])("%s", (_, entries) => {
    const given = repository();
    given.home.session().add(...entries(given));
    expect(statusIn(given.home).plans).toEqual([]);
  });
});

test("notes that were named with the plan do not take its place in a later turn", () => {
  const { home, file, read, work } = repository();
  const readNotes = () => t.tool("Read", { file_path: path.join(home.workspace, "notes.md") }, "", shown(PLAN));
  const session = home.session().add(t.prompt(`Implement ${NAME}, and see notes.md`), readNotes(), read(), work());
  session.add(t.prompt("Continue"), readNotes(), work());
  expect(statusIn(home).plans.map((plan) => plan.path)).toEqual([file]);
});

test("the text of a file that no prompt leads to is not kept", () => {
  const { home, read } = repository("README.md");
  home.session().add(t.prompt("Implement the next task"), read());
  const { scanner } = windowOn(home);
  scanner.scan();
  expect(
    JSON.stringify([...scanner.sessions.listed.value.values()].map((node) => [node.digest.value, node.log()])),
  ).not.toContain("Forecast reader");
});

test("without the file, the text comes from the parts that were read, with the later edits", () => {
  const { home, file, work } = repository();
  const lines = PLAN.split("\n");
  const part = (from, to) =>
    t.tool("Read", { file_path: file }, "", shown(lines.slice(from, to).join("\n"), from + 1, lines.length));
  home.session().add(t.prompt(`Implement ${NAME}`), part(0, 9), part(9, 99), work(), t.edit(file, "Message", "SMS"));
  fs.rmSync(file);
  expect(windowOn(home).snapshot().plans).toMatchObject([{ text: PLAN.replace("Message", "SMS"), onDisk: false }]);
});

test("several sessions on one file are one plan, to which a reviewer adds no progress, also without transcripts", () => {
  const { home, read, edit } = repository();
  const sessions = [
    home.session().add(t.prompt(`Implement ${NAME}`), read(), edit("src/forecast.ts")),
    home.session().add(t.prompt(`Continue ${NAME}`), read(), edit("src/threshold.ts")),
    home.session().add(t.prompt(`Review ${NAME}`), read(), delegate("Check Task 3")),
  ];
  const { plans } = statusIn(home);
  expect(plans.map((plan) => [plan.sessions, statuses(plan)])).toEqual([
    [sessions.map(({ id }) => id), "done active pending"],
  ]);
  fs.rmSync(path.join(home.configDir, "projects"), { recursive: true });
  expect(statusIn(home).plans).toEqual(plans);
});

test("a relative path joins a plan of the session's own repository only, and a full path any", () => {
  const { home, file, read, work } = repository("plan.md");
  const cwd = path.join(home.home, "orchard");
  const joined = [home.session().add(t.prompt("Implement plan.md"), read(), work())];
  home.session({ cwd }).add(t.prompt("Fix the typo in plan.md"));
  joined.push(home.session().add(t.prompt("Look at plan.md")), home.session({ cwd }).add(t.prompt(`Look at ${file}`)));
  expect(statusIn(home, { folders: null }).plans[0].sessions).toEqual(joined.map(({ id }) => id));
});

describe("with steps that name no file", () => {
  const BARE = "# Tide alerts\n\n## Phase 1: Forecast\n\n## Phase 2: Threshold\n\n## Phase 3: Sender\n";

  test.each([
    `Fix the typo in the login page. For background see ${NAME}`,
    `Read ${NAME}, but don't implement it`,
    `Tidy ${NAME}, which we will implement later`,
  ])("%j gives no plan", (prompt) => {
    const { home, read, edit } = repository(NAME, BARE);
    home.session().add(t.prompt(prompt), read(), edit("src/login.ts"), t.reply("Done."));
    expect(statusIn(home).plans).toEqual([]);
  });

  test.each([
    [`Implement ${NAME}`, true],
    [`Implement phase 1 of ${NAME}`, false],
    [`Implement phases 1-3 of ${NAME}`, true],
  ])("after %j, a report of all tasks finishes the plan: %s", (prompt, finished) => {
    const { home, read, work } = repository(NAME, BARE);
    home.session().add(t.prompt(prompt), read(), work(), t.reply("All tasks are complete."));
    expect(statusIn(home).plans).toMatchObject([{ finished }]);
  });

  test("an agent that marks the steps has not finished those that it left unmarked", () => {
    const { home, file, read, edit } = repository(NAME, BARE.replaceAll("## ", "## [ ] "));
    const mark = t.tool("Edit", { file_path: file, old_string: "[ ] Phase 1", new_string: "[x] Phase 1" });
    home
      .session()
      .add(t.prompt(`Implement ${NAME}`), read(), edit("src/a.ts"), mark, t.reply("All tasks are complete."));
    put(file, fs.readFileSync(file, "utf8").replace("[ ]", "[x]"));
    expect(statuses(statusIn(home).plans[0])).toBe("done pending pending");
  });
});

test("GSD's summary beside a plan ends it", () => {
  const { home, file, read, edit } = repository(".planning/phases/01-tides/01-02-PLAN.md");
  const session = home
    .session()
    .add(slash("gsd:execute-phase", "1"), read(), edit("src/forecast.ts", "src/threshold.ts", "src/sms.ts"));
  expect(statusIn(home).plans).toMatchObject([{ finished: false }]);
  session.add(t.write(file.replace("PLAN", "SUMMARY"), "Three files."), t.reply("## Next Up\n\nPhase 2"));
  expect(statusIn(home).plans).toMatchObject([{ finished: true }]);
});

test("two plans in one prompt are two plans, though both are read before the work", () => {
  const { home, read, work, edit } = repository();
  const tolls = "# Tolls\n\n## Step 1: Rates\n\nEdit `src/rates.ts`.\n\n## Step 2: Bills\n\nEdit `src/bills.ts`.\n";
  const readTolls = () =>
    t.tool("Read", { file_path: put(path.join(home.workspace, "tolls.md"), tolls) }, "", shown(tolls));
  home
    .session()
    .add(
      t.prompt(`${NAME}, tolls.md`),
      read(),
      readTolls(),
      work(),
      edit("src/sms.ts", "src/rates.ts", "src/bills.ts"),
      t.reply("完了。"),
    );
  expect(Object.fromEntries(statusIn(home).plans.map((plan) => [plan.title, statuses(plan)]))).toEqual({
    "Tide alerts": "done done done",
    Tolls: "done done",
  });
});

test.each([".claude/worktrees/tides", ".worktrees/tides"])("the copy in %s is the same plan", (worktree) => {
  const { home, read, edit } = repository();
  const copy = put(path.join(home.workspace, worktree, NAME), PLAN);
  home.session().add(t.prompt(NAME), read(), edit("src/forecast.ts"));
  home
    .session()
    .add(t.prompt(NAME), t.tool("Read", { file_path: copy }, "", shown(PLAN)), edit(`${worktree}/src/threshold.ts`));
  expect(statusIn(home).plans.map(statuses)).toEqual(["done active pending"]);
});
