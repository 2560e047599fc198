import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DAY } from "../../src/core/base/time";
import { ScratchSession } from "../support/configDir";
import * as t from "../support/transcript";
import { expect, test } from "./harness/fixtures";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("copies the status of an old plan that is open, and not the panel's", async ({ editor, home, page }) => {
  const { panel, palette, document } = editor;
  const configDir = join(home.path, ".claude");
  const approved = (title) =>
    new ScratchSession(configDir, home.workspace).add(
      t.prompt("Plan it"),
      t.approval(`# ${title}\n\n### [ ] WP1: Build ${title}\n`, join(configDir, "plans", `${title}.md`)),
    );
  const { transcript } = approved("Search");
  const then = new Date(Date.now() - 35 * DAY);
  const aged = readFileSync(transcript, "utf8").replace(
    /(?<="timestamp":")[\d-]{10}/g,
    then.toISOString().slice(0, 10),
  );
  writeFileSync(transcript, aged);
  utimesSync(transcript, then, then);
  approved("Limiter");

  await editor.openPanel();
  await expect(panel.body).toContainText("Build Limiter");
  await palette.run("Waypoint: Open Plan…");
  await palette.pick("Search");
  await palette.pick("Open Read-Only");
  await expect(document.tab).toContainText("Search.md");
  await palette.run("Waypoint: Copy Status as Markdown");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/^### Search\n/);
  await expect(page.getByText("Copied the status of “Search”")).toBeVisible();
  await expect(panel.body).toContainText("Build Limiter");
});
