import { startGitHub } from "../support/forges";
import { expect, test } from "./harness/fixtures";
import { CREATED } from "./harness/forge-tools";
import { bash, say } from "./harness/script";

test("lists the right pull requests, and acts on them", async ({ editor, model, forges: { github } }) => {
  const { panel, palette, page } = editor;
  const offers = panel.region("Pull requests that the session looked at");
  const track = async (url: string) => {
    await palette.runInMenu("Waypoint", "Pull Requests", "Track a Pull Request…");
    await expect(page.getByText(/Paste its URL/).first()).toBeVisible();
    await palette.input.fill(url);
    await page.keyboard.press("Enter");
  };
  github.set(CREATED.github, { title: "feat: middleware", ci: "failed", check: "load-test" });
  github.set(7, { title: "fix: rounding", review: "requested", reviewer: "billing" });
  model.on("Open it", [
    bash("Look at the other one", `gh pr diff ${github.urlOf(7)} || true`),
    bash("Open the pull request", "gh pr create --fill --body 'Follows #999'"),
    say("It is open."),
  ]);

  await editor.openPanel();
  await expect(panel.body).toContainText("Looked in");
  const terminal = await editor.newTerminal();
  await terminal.startClaude("default", "--allowedTools", "Bash");
  await terminal.enter("Open it");
  await expect(terminal.screen).toContainText("It is open.");

  await test.step("the created one is listed, and the one looked at is offered", async () => {
    await expect(panel.pull("#41")).toContainText(/CI failed.*load-test.*agent's move/);
    await expect(panel.pulls.getByRole("listitem")).toHaveCount(1);
    await offers.getByRole("button", { name: "Track" }).click();
    await expect(panel.pull("#7")).toContainText("awaiting review");
  });

  await test.step("an untracked one leaves", async () => {
    await panel.pull("#7").getByRole("button", { name: "Stop tracking #7" }).click();
    await expect(panel.pull("#7")).toBeHidden();
    await expect(offers).toBeHidden();
  });

  await test.step("another host gets no request, and is allowed on confirmation", async () => {
    const stranger = await startGitHub();
    await track(stranger.urlOf(5));
    await panel.pull("#5").getByRole("button", { name: "Allow" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Allow" }).click();
    await expect(panel.pull("#5").getByRole("button", { name: "Sign in" })).toBeVisible();
    expect(stranger.requests).toEqual([]);
    await stranger.close();
  });

  await test.step("one that newly needs the user joins the queue, with one notification", async () => {
    await palette.run("Terminal: Create New Terminal");
    github.set(CREATED.github, { title: "feat: middleware" });
    await palette.run("Waypoint: Refresh");
    await expect(panel.waiting).toContainText("#41 feat: middleware: ready to merge");
    await expect(editor.notification("ready to merge")).toHaveCount(1);
  });

  await test.step("during an outage its card gives its age", async () => {
    github.intercept(() => ({ status: 503, body: "Down" }));
    await palette.run("Waypoint: Refresh");
    await expect(panel.waiting).toContainText(/ready to merge.*as of .* ago · server error/);
    await page.screenshot({ path: test.info().outputPath("outage.png") });
  });
});

test("a branch's pull request stays with the session that committed", async ({ editor, home, model, forges }, info) => {
  const { panel, palette, page } = editor;
  const { github } = forges;
  home.git("remote", "add", "origin", github.urlOf(1).replace("/pull/1", ".git"));
  home.git("switch", "--create", "limiter");
  model.on("Add the limiter", [
    bash("Commit it", "echo limit > limit.txt && git add . && git commit -m 'Limit the rate'"),
    say("It is committed."),
  ]);
  model.on("What is a bucket", [say("A counter that refills.")]);

  await editor.openPanel();
  const author = await editor.newTerminal();
  await author.startClaude("default", "--allowedTools", "Bash");
  await author.enter("Add the limiter");
  await expect(author.screen).toContainText("It is committed.");
  const asker = await editor.newTerminal();
  await asker.startClaude("default");
  await asker.enter("What is a bucket");
  await expect(asker.screen).toContainText("A counter that refills.");

  github.set(52, { title: "feat: limiter", branch: "limiter", ci: "failed" });
  await palette.run("Waypoint: Refresh");
  await author.show();
  await expect(panel.pull("#52")).toContainText("CI failed");
  await asker.show();
  await expect(panel.pull("#52")).toBeHidden();

  await author.show();
  await panel
    .pull("#52")
    .getByRole("button", { name: /^Send to agent/ })
    .click();
  await expect(author.screen).toContainText(/It is committed.*Fix the failing checks/);
  await page.screenshot({ path: info.outputPath("owner.png") });
});
