import { expect, test } from "./harness/fixtures";
import { bash, say } from "./harness/script";
import { Sessions } from "./pages/sessions";

const [WAITING, NAME] = ["Export the invoices of every customer as a spreadsheet", "Invoices"];

test("the badge counts from the start, and the list is also a table in a tab", async ({ editor, model }, info) => {
  const { page, panel, palette, sessions } = editor;
  const overview = new Sessions(page, "overview");
  model.on(WAITING, [bash("Mark it", "touch EXPORTED"), say("Exported.")]);
  const terminal = await editor.newTerminal();
  await terminal.startClaude("default");
  await terminal.enter(WAITING);
  await expect(sessions.badge).toHaveText("1");
  await expect(sessions.body).toHaveCount(0);

  await palette.run("Waypoint: Show Panel");
  await expect(panel.title).toContainText("Export the invoices");
  await sessions.select("Export the invoices");
  await page.screenshot({ path: info.outputPath("list.png") });
  await page.keyboard.press("Shift+F10");
  await expect(page.getByRole("menuitem", { name: "Hide Session" })).toBeVisible();
  await page.keyboard.press("Escape");

  await palette.run("Waypoint: Open Overview");
  await overview.choose("Export the invoices", "Rename Session…");
  await palette.input.fill(NAME);
  await page.keyboard.press("Enter");
  await overview.expectGroups({ "Needs you": [NAME] });
  await sessions.expectGroups({ "Needs you": [NAME] });
  await page.screenshot({ path: info.outputPath("overview.png") });

  await page.locator(".part.sidebar .pane-header").first().hover();
  await page.getByRole("button", { name: "Search Sessions…" }).click();
  await palette.input.fill("INVOÏCES");
  await expect(palette.entries).toContainText([/Export the invoices/]);
  await page.screenshot({ path: info.outputPath("search.png") });
  await palette.input.fill("zebra");
  await palette.entries.filter({ hasText: "Search All Repositories" }).click();
  await expect(page.getByText("Sessions of All Repositories · No session matches")).toBeVisible();
  await page.keyboard.press("Escape");

  await sessions.body.getByRole("tree").press("z");
  await expect(sessions.body.getByRole("textbox")).toBeFocused();
  await page.keyboard.type("ebra");
  await expect(sessions.body).toContainText("No session matches.");

  await editor.reload();
  await overview.expectGroups({ "Needs you": [NAME] });
});
