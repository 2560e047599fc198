import { expect, test } from "./harness/fixtures";
import { CREATED } from "./harness/forge-tools";
import { bash, say } from "./harness/script";

test("a pull request stays listed through an outage, bad tokens, closing and a rate limit", async ({
  editor,
  home,
  model,
  forges: { github },
}, info) => {
  const { panel, palette, page } = editor;
  const row = panel.pull("#41");
  const screenshot = (name: string) => page.screenshot({ path: info.outputPath(`${name}.png`) });
  const paste = async (token: string) => {
    await expect(page.getByText(/Paste a personal access token/).first()).toBeVisible();
    await palette.input.fill(token);
    await page.keyboard.press("Enter");
  };
  const title = "feat: middleware";
  model.on("Open it", [bash("Open the pull request", "gh pr create --fill"), say("It is open.")]);
  await editor.openPanel();
  await expect(panel.body).toContainText("Looked in");

  await test.step("a new one keeps its row on a 503, and recovers by itself", async () => {
    github.set(CREATED.github, { title, ci: "failed" });
    github.intercept(() => ({ status: 503, body: "Down for maintenance" }));
    const terminal = await editor.newTerminal();
    await terminal.startClaude("default", "--allowedTools", "Bash");
    await terminal.enter("Open it");
    await expect(row).toContainText("server error (HTTP 503)");
    await screenshot("outage");
    github.intercept(null);
    await expect(row).toContainText("CI failed", { timeout: 60_000 });
    await expect(panel.body).not.toContainText("503");
  });

  await test.step("a bad token gives way to the good one of gh", async () => {
    github.set(CREATED.github, { title, draft: true });
    await palette.runInMenu("Waypoint", "Pull Requests", "Sign In to a Forge…");
    await palette.pick(github.host.host);
    await paste("expired");
    await expect(row).toContainText("draft");
    await expect(panel.body).not.toContainText("rejected");
    expect(github.requests.map(({ authorization }) => authorization)).toContain("token expired");
  });

  await test.step("with none behind it, it reads as rejected, and Sign in fixes that", async () => {
    home.install("gh", "exit 1");
    await palette.run("Waypoint: Refresh");
    await expect(row).toContainText(/draft as of .*token rejected/);
    await screenshot("rejected");
    await row.getByRole("button", { name: "Sign in" }).click();
    await paste(github.token);
    await expect(row).not.toContainText("rejected");
  });

  await test.step("a closed one keeps a line, and a reopened one returns", async () => {
    github.set(CREATED.github, { title, state: "closed" });
    await palette.run("Waypoint: Refresh");
    await expect(row).toContainText("closed");
    await screenshot("closed");
    github.set(CREATED.github, { title, ci: "failed" });
    await palette.run("Waypoint: Refresh");
    await expect(row).toContainText("CI failed");
  });

  await test.step("a rate limit says when polling resumes", async () => {
    github.intercept(() => ({ status: 429, headers: { "retry-after": "720" }, body: {} }));
    await palette.run("Waypoint: Refresh");
    await expect(row).toContainText("rate limited · polling resumes in 12m");
    await screenshot("limited");
  });
});
