// Draws one of the extension's pages in a browser, without the editor.
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { buildSync } from "esbuild";
import type { Intent } from "../../../src/core/view/intent";
import type { ListPage } from "../../../src/core/view/listPage";
import type { PageName } from "../../../src/core/view/page";
import type { PanelView } from "../../../src/core/view/viewModel";
import { servePanel } from "../../demo/panelServer";
import { NOW } from "../../webview/views";
import { run } from "./run";

const fromHere = (path: string) => join(base.info().file, "..", path);

interface PanelPage {
  open(
    view: PanelView | ListPage,
    size: { width: number; height: number },
    theme?: string,
    name?: PageName,
  ): Promise<void>;
  show(view: PanelView | ListPage): void;
  intents: Intent[];
}

export const test = base.extend<{ panel: PanelPage }, { bundle: string }>({
  bundle: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const outdir = join(run.scratch, "panel");
      const entryPoints = { webview: fromHere("../../webview/main.tsx") };
      buildSync({ entryPoints, bundle: true, minify: true, loader: { ".ttf": "file" }, outdir });
      await use(outdir);
    },
    { scope: "worker" },
  ],
  panel: async ({ page, bundle }, use) => {
    const intents: Intent[] = [];
    const errors: string[] = [];
    const server = await servePanel([bundle, fromHere("../demo/page")], (intent) => intents.push(intent));
    // A breach of the page's policy is reported on the console.
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    await page.clock.setFixedTime(NOW);
    await use({
      intents,
      show: server.show,
      async open(view, size, theme = "dark", name = "panel") {
        server.show(view);
        await page.setViewportSize(size);
        await page.goto(`${server.url}?theme=${theme}&page=${name}`);
        await page.getByRole("main").waitFor();
        await page.evaluate(() => document.fonts.ready);
      },
    });
    await page.close();
    server.close();
    expect(errors).toEqual([]);
  },
});
