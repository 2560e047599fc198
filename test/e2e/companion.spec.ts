import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./harness/fixtures";
import { installCompanion } from "./harness/headless";
import { run } from "./harness/run";
import { bash, call, editPlan, Hold, presentPlan, say, writePlan } from "./harness/script";
import { typeCheckCompanion } from "./harness/typings";

const SECTION = "# Keeping the plan current";
const GUIDELINES = "# Planning guidelines";
const DELEGATION = "# Delegation guidance";
const STYLE_GUIDE = "# Plan Style Guide";
const LINT_NOTE = "Waypoint read the plan:";
const HANDOFF = "mcp__waypoint__handoff";

const PLAN = "# Rate limiter\n\n### [ ] WP1: Token bucket\n\n### [ ] WP2: Gateway limits\n\n### [ ] WP3: Rollout\n";
const NOTE = {
  summary: "The bucket is built.",
  items: [{ kind: "action", text: "Add a staging key", blocking: true }],
};

const count = (sent: unknown, text: string) => JSON.stringify(sent).split(JSON.stringify(text).slice(1, -1)).length - 1;
/** How often a text is in the conversation, at each request. */
const counts = (requests, text: string) => requests.map(({ messages }) => count(messages, text));
/** What a request has after the model's last reply. */
const news = ({ messages }) =>
  JSON.stringify(messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1));
const planPathIn = (request) => JSON.stringify(request.messages).match(/\/[\w/.-]+\/plans\/[\w-]+\.md/)[0];

const setOptions = (home, options: object) => home.write(".claude/waypoint/options.json", JSON.stringify(options));
const settings = (values: object) => ["--settings", JSON.stringify(values)];
const look = bash("Look around", "ls");

for (const release of ["current", "oldest"] as const) {
  test.describe(`the companion on the ${release} Claude Code`, () => {
    test.use({ release });
    test.describe.configure({ timeout: 90_000 });

    test("is a valid plugin in a valid marketplace, and fits the engine's types", async ({ home, model: _ }) => {
      for (const folder of [join(run.dist, "companion"), join(run.dist, "companion-answering"), run.dist]) {
        const validate = ["plugin", "validate", "--strict", folder];
        expect(String(execFileSync(join(home.path, "bin/claude"), validate))).toContain("Validation passed");
      }
      expect(await typeCheckCompanion(home)).toEqual({ status: 0, stdout: "" });
    });

    test("teaches the shape and warns of the size, in a custom plansDirectory", async ({
      home,
      model,
      startHeadless,
    }) => {
      setOptions(home, { sizeLimit: 200 });
      model.on("Plan it", [
        writePlan("# Rate limiter\n\n## Step 1: Token bucket\n\n## Step 2: Rollout\n"),
        editPlan("# Rate limiter\n", "# Rate limiter\n\nCheckout is scraped.\n"),
        writePlan(PLAN),
        editPlan("Rollout\n", `Rollout\n${"Detail. ".repeat(20)}`),
        say("Drafted."),
      ]);
      const flags = ["--model", "opus", ...settings({ plansDirectory: "docs/plans" })];
      await startHeadless({ mode: "plan", flags }).prompt("Plan it");

      const { requests } = model;
      expect(planPathIn(requests[0])).toContain("shop-api/docs/plans/");
      expect(requests.map(({ system }) => count(system, SECTION))).toEqual([1, 1, 1, 1, 1]);
      expect(requests.at(-1).system).toEqual(requests[0].system);
      for (const text of [STYLE_GUIDE, GUIDELINES, DELEGATION]) expect(counts(requests, text)).toEqual([1, 1, 1, 1, 1]);
      expect(counts(requests, LINT_NOTE)).toEqual([0, 1, 1, 2, 2]);
      expect(news(requests[1])).toContain("2 steps, guessed from numbered headings");
      expect(news(requests[3])).toContain("3 steps, read from markers. No findings.");
      expect(counts(requests, "over the limit of 200")).toEqual([0, 0, 0, 0, 1]);
    });

    test("records the context window once, where that can be done unseen", async ({ home, model, startHeadless }) => {
      model.on("Look", [look, say("Seen.")]);
      model.on("Again", [look, say("Seen again.")]);
      const session = startHeadless();
      await session.prompt("Look");
      await session.prompt("Again");
      await session.end();

      const projects = join(home.path, ".claude/projects");
      const transcript = join(projects, readdirSync(projects)[0], `${session.id}.jsonl`);
      const rows = readFileSync(transcript, "utf8").match(/"waypoint\.context","data":\{"window":\d+\}/g) ?? [];
      expect(rows).toHaveLength(release === "current" ? 1 : 0);
      expect(count(model.requests, "waypoint.context")).toBe(0);
      expect(JSON.stringify(session.output)).not.toContain("session.append");
    });

    test("sends the guidelines once after a toggle in mid-turn, and none to a subagent", async ({
      model,
      startHeadless,
    }) => {
      const exploring = new Hold();
      const explore = { description: "Explore", prompt: "Read the gateway", run_in_background: false };
      model.on("Fix it", [call("Agent", { ...explore, subagent_type: "general-purpose" }), look, say("Looked.")]);
      model.on(explore.prompt, [exploring, look, say("Nothing there.")]);
      const session = startHeadless({ flags: ["--model", "sonnet"] });
      const turn = session.prompt("Fix it");
      await expect.poll(() => model.requests.length).toBe(2);
      await session.setMode("plan");
      exploring.release();
      await turn;

      expect(news(model.requests[2]), "the subagent is reminded of plan mode first").toMatch(/plan mode/i);
      expect(counts(model.requests, GUIDELINES)).toEqual([0, 0, 0, 1, 1]);
      expect(counts(model.requests, DELEGATION)).toEqual([0, 0, 0, 0, 0]);
    });

    test("sends the guidelines once after EnterPlanMode, even if the first was interrupted", async ({
      model,
      startHeadless,
    }) => {
      model.on("Think first", [call("EnterPlanMode")]);
      model.on("Think after all", [call("EnterPlanMode"), writePlan(PLAN), presentPlan(), say("Approved.")]);
      model.on("Think again", [call("EnterPlanMode"), say("Thinking.")]);
      const session = startHeadless({
        flags: settings({ permissions: { ask: ["EnterPlanMode"] } }),
        answer: () => session.dialogs.length > 1 || session.interrupt().then(() => "Interrupted"),
      });
      for (const prompt of ["Think first", "Think after all", "Think again"]) await session.prompt(prompt);

      expect(counts(model.requests, GUIDELINES)).toEqual([0, 0, 1, 1, 1, 1, 1]);
    });

    test("denies by each rule of the gate twice, and then no more", async ({ home, model, startHeadless }) => {
      setOptions(home, { sizeLimit: 200, gate: { unchanged: true, appended: true, oversize: true } });
      const thrice = (plan: string) => [[writePlan(plan), presentPlan()], presentPlan(), presentPlan()];
      model.on("Plan it", [
        [writePlan(PLAN), presentPlan()],
        ...thrice(`${PLAN}\n`),
        ...thrice(`${PLAN}\nUpdate: use Redis.\n`),
        ...thrice(`# Rewritten\n\n### [ ] WP1: All of it\n\n${"Detail. ".repeat(30)}`),
        say("I give up."),
      ]);
      const session = startHeadless({ mode: "plan", answer: () => "Not yet" });
      await session.prompt("Plan it");

      const outcome = /plan gate: .*?(unchanged|only adds|over the limit)|(Not yet)/;
      expect(model.requests.slice(1).map((request) => outcome.exec(news(request))?.slice(1).join(""))).toEqual([
        "Not yet",
        ...["unchanged", "only adds", "over the limit"].flatMap((reason) => [reason, reason, "Not yet"]),
      ]);
      expect(session.dialogs).toHaveLength(4);
    });

    test("shows a fault and lets the plan through", async ({ home, model, startHeadless }) => {
      home.write(".claude/waypoint/options.json/not-a-file", "");
      model.on("Plan it", [writePlan(PLAN), presentPlan(), say("Approved.")]);
      const session = startHeadless({ mode: "plan" });
      await session.prompt("Plan it");

      expect(session.dialogs.map(({ tool_name }) => tool_name)).toEqual(["ExitPlanMode"]);
      expect(JSON.stringify(session.output)).toMatch(/The companion failed: .*The plan gate let this plan through/);
    });

    test("takes a handoff unprompted, and briefs the agent whenever it starts over", async ({
      home,
      model,
      startHeadless,
    }) => {
      model.on("Plan it", [
        writePlan(PLAN),
        presentPlan(),
        editPlan("[ ] WP1", "[x] WP1"),
        call(HANDOFF, { summary: " " }),
        call(HANDOFF, NOTE),
        say("Over to you."),
      ]);
      const first = startHeadless({ mode: "plan" });
      await first.prompt("Plan it");
      const path = planPathIn(model.requests[0]);
      const briefing = `on the plan in ${path}. The current step is "WP2: Gateway limits" (pending), with 1/3 done.`;

      expect(first.dialogs.map(({ tool_name }) => tool_name)).toEqual(["ExitPlanMode"]);
      expect(news(model.requests[4])).toMatch(/The note is empty.*"is_error":true/);
      expect(await first.prompt("/waypoint")).toMatch(/\[x\] WP1: Token bucket.*Needs you:.*Add a staging key/s);
      await first.end();
      const status = execFileSync(process.execPath, [join(run.dist, "cli.js"), "status", "--json", "--offline"], {
        cwd: home.workspace,
        env: home.environment,
      });
      expect(JSON.parse(String(status)).waiting).toMatchObject([{ kind: "handoff", text: /Add a staging key/ }]);

      model.on("Take over", [say("Taken.")]);
      await startHeadless().prompt(`Take over ${path}`);
      expect(count(model.requests.at(-1), briefing)).toBe(1);
      expect(news(model.requests.at(-1))).toContain("Add a staging key");

      model.on("Carry on", [editPlan("Rollout", "Staged rollout"), say("Carried on.")]);
      const resumed = startHeadless({ flags: ["--resume", first.id] });
      await resumed.prompt("Carry on");
      expect(count(model.requests.at(-2), briefing)).toBe(1);
      expect(news(model.requests.at(-2))).toContain("Add a staging key");
      // The oldest release does not store what a mod adds to a reminder.
      expect(count(model.requests.at(-1), GUIDELINES)).toBe(release === "oldest" ? 0 : 1);
      expect(resumed.dialogs, "a resumed session edits its plan freely").toEqual([]);

      model.on("Be brief", [say("<summary>Some work was done.</summary>")]);
      model.on("And now", [say("Now this.")]);
      await resumed.prompt("/compact Be brief");
      await resumed.prompt("And now");
      expect(count(model.requests.at(-1).messages, "Carry on"), "the history is gone").toBe(0);
      expect(count(model.requests.at(-1), briefing)).toBe(1);
    });

    test("has the model conform the plan, and forgets it on /clear", async ({ model, startHeadless }) => {
      model.on("Plan it", [writePlan("# Limiter\n\n## Step 1: Bucket\n\n## Step 2: Rollout\n"), say("Drafted.")]);
      model.on("conform the plan", [editPlan("## Step 1", "## [ ] Step 1"), say("Conformed.")]);
      const session = startHeadless({ mode: "plan" });
      await session.prompt("Plan it");

      expect(await session.prompt("/waypoint lint")).toContain("guessed from numbered headings");
      expect(await session.prompt("/waypoint conform")).toContain("+## [ ] Step 1: Bucket");
      await expect.poll(() => model.requests.length).toBe(4);
      expect(news(model.requests[2])).toMatch(/with the Edit tool.*\+## \[ \] Step 2: Rollout/);
      expect(readFileSync(planPathIn(model.requests[0]), "utf8")).toContain("## [ ] Step 1");

      await expect.poll(() => JSON.stringify(session.output)).toContain('"result":"Conformed."');
      await session.prompt("/clear");
      expect(await session.prompt("/waypoint")).toContain("This session has no plan");
    });
  });
}

test("a later session is asked before marker edits, unless the user has allowed them", async ({
  home,
  model,
  startHeadless,
}) => {
  const allow = { permissions: { allow: ["Read(~/.claude/plans/**)", "Edit(~/.claude/plans/**)"] } };
  const asked = async (plan: string, mode, values = {}) => {
    home.write(plan, PLAN);
    const file_path = join(home.path, plan);
    model.on("Start", [
      call("Read", { file_path }),
      call("Edit", { file_path, old_string: "[ ] WP1", new_string: "[~] WP1" }),
      say("Started."),
    ]);
    const session = startHeadless({ mode, flags: settings(values) });
    await session.prompt("Start");
    expect(readFileSync(file_path, "utf8")).toContain("[~] WP1");
    return session.dialogs.map(({ tool_name }) => tool_name);
  };

  expect(await asked(".claude/plans/limiter.md", "acceptEdits")).toEqual(["Read", "Edit"]);
  expect(await asked(".claude/plans/limiter.md", "default", allow)).toEqual(["Edit"]);
  expect(await asked("shop-api/docs/plans/limiter.md", "acceptEdits")).toEqual([]);
  const inProject = { permissions: { allow: ["Edit(docs/plans/**)"] } };
  expect(await asked("shop-api/docs/plans/limiter.md", "default", inProject)).toEqual([]);
});

test("in a terminal, the status line follows the plan and a handoff reaches the panel", async ({
  home,
  model,
  editor,
  page,
}, info) => {
  installCompanion(home);
  setOptions(home, { sizeLimit: 1000 });
  home.write(".claude/settings.json", JSON.stringify({ showClearContextOnPlanAccept: true }));
  const drafted = new Hold();
  model.on("Plan it", [writePlan(PLAN.padEnd(1029, "Detail. ")), drafted, presentPlan()]);
  const edit = (old_string: string, new_string: string) => () =>
    call("Edit", { file_path: planPathIn(model.requests[0]), old_string, new_string })();
  const read = () => call("Read", { file_path: planPathIn(model.requests[0]) })();
  model.on("Implement the following plan", [
    read,
    edit("[ ] WP1", "[x] WP1"),
    call(HANDOFF, NOTE),
    say("Over to you."),
  ]);

  await editor.openPanel();
  const terminal = await editor.newTerminal();
  await terminal.startClaude("plan");
  await terminal.enter("Plan it");
  await expect(terminal.screen).toContainText("plan: 1.0k (102%)");
  await expect(editor.panel.region("Now")).toContainText("1 token (0%)");
  await page.screenshot({ path: info.outputPath("context.png") });
  drafted.release();
  await terminal.choose("Yes, clear context");

  await expect(terminal.screen).toContainText("WP2 1/3 · needs you");
  await expect(editor.panel.waiting).toContainText("Add a staging key");
  expect(count(model.requests.at(-4), 'The current step is "WP1: Token bucket"')).toBe(1);
  await terminal.enter("/waypoint");
  await expect(terminal.screen).toContainText("[x] WP1: Token bucket");
  await page.screenshot({ path: info.outputPath("status-line.png") });
});
