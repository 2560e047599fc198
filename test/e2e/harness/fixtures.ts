import { cpSync, existsSync, lstatSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { type LoopbackForge, startGitHub, startGitLab } from "../../support/forges";
import { Editor } from "../pages/editor";
import { installClaude, type Release, stopBackgroundSessions } from "./claude";
import { CodeServer } from "./code-server";
import { installForgeTools } from "./forge-tools";
import { Headless, type Launch } from "./headless";
import { Home } from "./home";
import { ScriptedModel } from "./model";
import { run } from "./run";

interface Fixtures {
  /** VS Code settings besides `waypoint.hosts`, for `test.use`. */
  settings: object;
  /** Which pinned Claude Code runs, for `test.use`. */
  release: Release;
  home: Home;
  model: ScriptedModel;
  forges: { github: LoopbackForge; gitlab: LoopbackForge };
  editor: Editor;
  /** Starts Claude Code with the companion and no terminal. */
  startHeadless: (launch?: Launch) => Headless;
}

const isCopyable = (path: string) => !lstatSync(path).isSocket();

export const test = base.extend<Fixtures>({
  settings: [{}, { option: true }],
  release: ["current", { option: true }],

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  home: ({}, use) => use(new Home()),

  model: async ({ home, release }, use) => {
    const model = new ScriptedModel();
    installClaude(home, await model.listen(), release);
    await use(model);
    stopBackgroundSessions(home);
    model.close();
    expect(model.faults, "every request had a scripted reply").toEqual([]);
  },

  startHeadless: async ({ home, model: _ }, use) => {
    const sessions: Headless[] = [];
    await use((launch) => {
      const session = new Headless(home, launch);
      sessions.push(session);
      return session;
    });
    await Promise.all(sessions.map((session) => session.end()));
  },

  forges: async ({ home }, use) => {
    const [github, gitlab] = await Promise.all([startGitHub(), startGitLab({ repository: "acme/platform/gateway" })]);
    installForgeTools(home, github, gitlab);
    await use({ github, gitlab });
    await Promise.all([github.close(), gitlab.close()]);
  },

  editor: async ({ page, home, forges, settings }, use, info) => {
    const server = new CodeServer(home, { "waypoint.hosts": [forges.github.host, forges.gitlab.host], ...settings });
    try {
      await server.install(run.vsix);
      const editor = new Editor(page, server);
      await editor.start();
      await use(editor);
    } finally {
      await server.stop();
      const evidence = { logs: server.logs, claude: `${home.path}/.claude` };
      for (const [name, folder] of info.status === info.expectedStatus ? [] : Object.entries(evidence)) {
        if (existsSync(folder)) cpSync(folder, info.outputPath(name), { recursive: true, filter: isCopyable });
      }
    }
  },
});

export { expect };
