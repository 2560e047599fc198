import { join } from "node:path";
import { expect, test } from "./harness/fixtures";
import { CREATED } from "./harness/forge-tools";
import { ask, bash, call, editPlan, Hold, presentPlan, say, writePlan } from "./harness/script";

const PROMPT = "Plan a rate limiter for the public API";
const PLAN = `# Rate limiter for the public API

Checkout is being scraped, so limit each API key.

### [ ] WP1: Token bucket core
- [ ] bucket and refill
- [ ] unit tests

### [ ] WP2: Limits in the gateway

### [ ] WP3: Middleware rollout
- [ ] register the middleware
- [ ] load test at twice peak traffic
- [ ] turn the default on

### [ ] WP4: Docs and changelog

## Verification
- [ ] run the whole suite
`;

const FILES = {
  "src/bucket.mjs": `export function refill({ tokens, burst, rate }, seconds) {
  return tokens + rate * seconds;
}
`,
  "test/bucket.test.mjs": `import assert from "node:assert";
import { test } from "node:test";
import { refill } from "../src/bucket.mjs";

test("stops at the burst size", () => {
  assert.equal(refill({ tokens: 40, burst: 50, rate: 10 }, 2), 50);
});
`,
  "src/limits.mjs": `export const limits = {
  "/checkout": { burst: 50, rate: 10 },
  "/search": { burst: 100, rate: 20 },
};
`,
};

const tick = (item: string) => editPlan(`[ ] ${item}`, `[x] ${item}`);
const start = (step: string) => editPlan(`[ ] ${step}`, `[~] ${step}`);
const finish = (heading: string, link: string) => editPlan(`[~] ${heading}`, `[x] ${heading}\n- ${link}`);

test("follows a session from question to merge", async ({ editor, model, home, forges: { github, gitlab } }) => {
  const { panel, palette, document } = editor;
  const expectCaption = (heading: string, text: string) => expect.poll(() => document.decoration(heading)).toBe(text);
  const create = (name: keyof typeof FILES) =>
    call("Write", { file_path: join(home.workspace, name), content: FILES[name] });
  const dockOffer = editor.notification(/beside the terminal/i);

  const pull = { title: "feat: token bucket core", check: "unit-tests" };
  github.set(CREATED.github, { ...pull, ci: "failed" });
  gitlab.set(CREATED.gitlab, { title: "feat: limits for each route", review: "requested", reviewer: "platform" });

  const [planning, firstStep, firstPull, firstDone, secondStep, lastEdit] = Array.from({ length: 6 }, () => new Hold());
  model.on(PROMPT, [
    [say("One question first."), ask("Burst", "Which default burst size?", { 50: "Safer", 100: "Suits batch jobs" })],
    planning,
    writePlan(PLAN),
    presentPlan(),
    firstStep,
    start("WP1"),
    create("src/bucket.mjs"),
    tick("bucket and refill"),
    firstPull,
    create("test/bucket.test.mjs"),
    tick("unit tests"),
    bash("Open the pull request", `gh pr create --title "${pull.title}"`),
    firstDone,
    finish("WP1: Token bucket core", `PR: ${github.urlOf(CREATED.github)}`),
    start("WP2"),
    secondStep,
    create("src/limits.mjs"),
    bash("Open the merge request", "glab mr create --fill"),
    finish("WP2: Limits in the gateway", `MR: ${gitlab.urlOf(CREATED.gitlab)}`),
    start("WP3"),
    tick("register the middleware"),
    bash("Run the tests", "node --test"),
    [
      say("The bucket overflows its burst size, which is why #41 fails. I will commit, and then fix it."),
      bash("Commit the limits", "git commit -am 'Add limits'"),
    ],
    lastEdit,
    editPlan("[~] WP3", "[!] WP3"),
    say("The load test needs a staging key."),
  ]);

  const terminal = await editor.newTerminal();

  await test.step("with no session, the panel says where it looked", async () => {
    await editor.openPanel();
    await expect(panel.body).toContainText(".claude");
    await editor.arrange({ x: 440, y: 520 });
  });

  await test.step("the first session brings the offer to dock", async () => {
    await terminal.startClaude("plan", "--allowedTools=Write,Bash\\(node:*\\)");
    await expect(dockOffer.getByRole("button", { name: "Dock Beside Terminal" })).toBeVisible();
    await palette.run("Notifications: Clear All Notifications");
  });

  await test.step("a question waits, until it is answered", async () => {
    await terminal.enter(PROMPT);
    await expect(panel.waiting).toContainText("Which default burst size?");
    await expect(panel.waiting.getByRole("listitem")).toContainText(["50", "100"]);
    await editor.expectStatus(/1 needs you$/, "warning");

    await terminal.choose("50");
    await expect(panel.waiting).toBeHidden();
    await expect(editor.status).not.toContainText("needs you");
  });

  await test.step("the plan waits for approval, until it is approved", async () => {
    planning.release();
    await expect(panel.waiting).toContainText(/approv/i);
    await expect(panel.title).toHaveText("Rate limiter for the public API");
    await expect(panel.steps.getByRole("listitem").filter({ hasText: /WP\d/ })).toHaveCount(4);
    await editor.expectStatus("Draft · 0 of 4 done · 1 needs you", "warning");

    await terminal.choose("Yes, manually approve edits");
    await expect(panel.waiting).toBeHidden();
    await editor.expectStatus("WP1 · 0 of 4 done", "plain");
  });

  await test.step("a click on a step opens its line, which follows the agent's progress", async () => {
    await panel.steps.getByText("Limits in the gateway").click();
    await expect(document.cursorLine).toHaveText("9");
    await expectCaption("WP1", "pending · 0/2");

    firstStep.release();
    await expect(panel.currentStep).toContainText(/WP1 Token bucket core\s*1\/2/);
    await expectCaption("WP1", "in progress · 1/2");
  });

  await test.step("a permission prompt waits with its command", async () => {
    firstPull.release();
    await expect(panel.waiting).toContainText(`gh pr create --title "${pull.title}"`);
    await editor.expectStatus("WP1 · 0 of 4 done · 1 needs you", "warning");
    await expect(panel.pulls).toBeHidden();
    await terminal.choose("Yes");
  });

  await test.step("the pull request shows its failed CI before the plan names it", async () => {
    await expect(panel.pull("#41")).toContainText(/feat: token bucket core.*CI failed.*unit-tests/);
  });

  await test.step("the step is done, and the next one starts", async () => {
    firstDone.release();
    await expect(panel.currentStep).toContainText("WP2 Limits in the gateway");
    await expect(panel.progress).toHaveAttribute("aria-valuenow", "25");
    await editor.expectStatus("WP2 · 1 of 4 done", "plain");
    await expectCaption("WP1", "done · 2/2 · #41 CI failed");
  });

  await test.step("a GitLab merge request joins it", async () => {
    secondStep.release();
    await expect(panel.waiting).toContainText("glab mr create --fill");
    await terminal.choose("Yes");
    await expect(panel.pull("!12")).toContainText(/feat: limits for each route.*awaiting review/);
    await expect(panel.waiting).toContainText("git commit");
    await expect(panel.progress).toHaveAttribute("aria-valuenow", "50");
    await editor.expectStatus("WP3 · 2 of 4 done · 1 needs you", "warning");
    await expectCaption("WP2", "done · !12 awaiting review");
    await expectCaption("WP3", "in progress · 1/3");
  });

  await test.step("the receipt shows the failed check, and each step's lines", async () => {
    await expect(panel.region("Checks")).toContainText(/node --test.*failed/);
    await expect(panel.region("Changes")).toContainText(/bucket\.mjs src.*\+3 −0/);
    await expect(panel.steps.getByRole("listitem").filter({ hasText: "WP1" })).toContainText("+10 −0");
  });

  await test.step("the Sessions view lists the session, in a window with room for both", async () => {
    const size = editor.page.viewportSize();
    await editor.page.setViewportSize({ ...size, height: 1120 });
    await editor.sessions.setExpanded(true);
    await expect(editor.sessions.row("Rate limiter for the public API").first()).toContainText("Allow");
    await editor.outlastBurst();
    await palette.run("Notifications: Clear All Notifications");
    await editor.sessions.collapse();
    await editor.page.setViewportSize(size);
  });

  await test.step("another span of the changes can be chosen", async () => {
    const chooser = panel.region("Changes").getByRole("combobox");
    await chooser.selectOption("in the last turn");
    await expect(panel.region("Changes")).toContainText("limits.mjs");
    await expect(chooser).toHaveValue("turn");
  });

  await test.step("the pull request becomes ready to merge, and leaves once merged", async () => {
    await terminal.choose("Yes");
    github.set(CREATED.github, { ...pull, ci: "running", commit: "b".repeat(40) });
    await palette.run("Waypoint: Refresh");
    await expect(panel.pull("#41")).toContainText("CI running");

    github.set(CREATED.github, { ...pull, ci: "passed", commit: "b".repeat(40) });
    await palette.run("Waypoint: Refresh");
    await expect(panel.pulls.getByRole("listitem")).toContainText([/#41.*ready to merge/, "!12"]);
    await expectCaption("WP1", "done · 2/2 · #41 ready to merge");

    github.set(CREATED.github, { ...pull, state: "merged" });
    await palette.run("Waypoint: Refresh");
    await expect(panel.pulls.getByRole("listitem")).toHaveText([/!12/]);
  });

  await test.step("a blocked step waits", async () => {
    lastEdit.release();
    await expect(terminal.screen).toContainText("The load test needs a staging key.");
    await expect(panel.waiting).toContainText("Middleware rollout");
    await editor.expectStatus("WP3 · 2 of 4 done · 1 needs you", "warning");
    await expectCaption("WP3", "blocked on you · 1/3");
  });

  await test.step("Lint Plan says what it read and what to fix", async () => {
    await palette.run("Waypoint: Lint Plan");
    await expect(editor.notification("4 steps, read from markers, with 5 items and 2 pull requests")).toBeVisible();
    await expect(editor.problems).toHaveText([/checkbox is outside any step.*Ln 21,/]);
  });

  await test.step("after a restart the plan is still there", async () => {
    await editor.restart();
    await editor.status.click();
    await expect(panel.currentStep).toContainText("WP3 Middleware rollout");
    await expect(panel.pull("!12")).toContainText("awaiting review");
  });

  const resumed = await editor.newTerminal();

  await test.step("the session resumes, and docking is not offered again", async () => {
    model.on("Use the staging key", [editPlan("[!] WP3", "[~] WP3"), bash("Run the load test", "./load-test staging")]);
    await resumed.startClaude("default", "--continue");
    await resumed.enter("Use the staging key");
    await expect(panel.waiting).toContainText("./load-test staging");
    await editor.expectStatus("WP3 · 2 of 4 done · 1 needs you", "warning");
    await palette.run("Notifications: Show Notifications");
    await expect(editor.notificationCenter).toBeVisible();
    await expect(dockOffer).toHaveCount(0);
  });

  await test.step("Dock Beside Terminal moves the panel", async () => {
    expect(await panel.isBeside(resumed.screen)).toBe(false);
    await palette.runInMenu("Waypoint", "Dock Beside Terminal");
    await expect.poll(() => panel.isBeside(resumed.screen)).toBe(true);
    await expect(panel.currentStep.getByText("Middleware rollout")).toBeVisible();
    await expect(panel.waiting).toContainText("./load-test staging");
  });
});
