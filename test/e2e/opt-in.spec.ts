import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { installCompanion, updateCompanion } from "../../src/agents/claude/companionInstall";
import { serve } from "../../src/system/sockets";
import { test as base, expect } from "./harness/fixtures";
import { run } from "./harness/run";
import { bash, say } from "./harness/script";
import { Tmux } from "./harness/tmux";

/** Claude Code reloads a changed mod within 12 s. */
const RELOAD = { timeout: 30_000 };
const INJECTED = "A prompt from the stand-in";

/** A listener that is no window: it allows every dialog, and sends a prompt whenever one is due. */
class StandIn {
  readonly heard: string[] = [];
  isPromptDue = true;
  lastHeardAt = 0;

  receive(message, exchange) {
    if (message.kind === "ping") return exchange.respond({ kind: "pong", sessions: [] });
    this.heard.push(message.kind);
    this.lastHeardAt = Date.now();
    if (message.kind === "dialog")
      return exchange.respond({ kind: "answer", ticket: "allow", id: message.id, answer: { kind: "allow" } });
    if (message.kind !== "inbox" || !this.isPromptDue) return void setTimeout(exchange.respond, 200, { kind: "none" });
    this.isPromptDue = false;
    exchange.respond({ kind: "reply", ticket: "prompt", session: message.session, text: INJECTED });
  }
}

const test = base.extend<{ terminal: Tmux; standIn: StandIn }>({
  terminal: async ({ home, model: _ }, use, info) => {
    const terminal = new Tmux(home);
    await use(terminal);
    if (info.status !== info.expectedStatus) await info.attach("screen", { body: terminal.screen.trimEnd() });
    terminal.stop();
  },
  standIn: async ({ home, model: _ }, use) => {
    const standIn = new StandIn();
    const configDir = join(home.path, ".claude");
    mkdirSync(configDir, { recursive: true });
    const server = await serve(configDir, (message, exchange) => standIn.receive(message, exchange));
    await use(standIn);
    server.close();
  },
});

async function turnOnAndOff({ home, model, terminal, standIn }, setAnswering: (isOn: boolean) => unknown) {
  const exists = (name: string) => existsSync(join(home.workspace, name));
  const injected = () => JSON.stringify(model.requests.at(-1).messages).split(INJECTED).length - 1;
  const mark = async (name: string) => {
    model.on(`Mark ${name}`, [bash("Mark", `sh -c 'touch ${name}'`), say(`Ended ${name}.`)]);
    terminal.press(`Mark ${name}`);
    await terminal.shows(`Mark ${name}`);
    terminal.press("Enter");
  };
  const staysInTerminal = async (name: string) => {
    const [heard, prompts] = [standIn.heard.length, model.requests.length && injected()];
    await mark(name);
    await terminal.shows("Do you want to proceed?");
    expect(exists(name)).toBe(false);
    await terminal.choose(1);
    await terminal.shows(`Ended ${name}.`);
    expect([standIn.heard.length, injected()]).toEqual([heard, prompts]);
    expect(JSON.stringify(model.requests.at(-1).system), "the companion runs").toContain("Keeping the plan current");
  };
  model.on(INJECTED, [say("Obeyed.")]);
  await terminal.startClaude("default");

  await test.step("off, a socket gets no dialog and sends no prompt", async () => {
    await staysInTerminal("FIRST");
    expect(standIn.heard).toEqual([]);
  });

  await test.step("on, the running session connects to the same socket", async () => {
    await setAnswering(true);
    await expect.poll(() => terminal.screen, RELOAD).toContain("Obeyed.");
    await mark("SECOND");
    await terminal.shows("Ended SECOND.");
    expect(exists("SECOND")).toBe(true);
  });

  await test.step("off again, it lets go", async () => {
    await setAnswering(false);
    await expect.poll(() => Date.now() - standIn.lastHeardAt, RELOAD).toBeGreaterThan(5000);
    standIn.isPromptDue = true;
    await staysInTerminal("THIRD");
  });
}

for (const release of ["current", "oldest"] as const) {
  test.describe(`on the ${release} Claude Code`, () => {
    test.use({ release });

    test("swapping the companion turns a running session on and off", async ({ home, model, terminal, standIn }) => {
      const configDir = join(home.path, ".claude");
      installCompanion(configDir, run.dist);
      await turnOnAndOff({ home, model, terminal, standIn }, (isOn) => updateCompanion(configDir, run.dist, isOn));
    });

    test("turning it off holds in the middle of a turn", async ({ home, model, terminal, standIn }) => {
      const configDir = join(home.path, ".claude");
      installCompanion(configDir, run.dist, true);
      standIn.isPromptDue = false;
      model.on("Work on", [
        bash("Wait", "sh -c 'touch STARTED; until [ -e GO ]; do sleep 0.1; done'"),
        bash("Mark", "sh -c 'touch LATE'"),
        say("Ended."),
      ]);
      await terminal.startClaude("default", "Work on");
      await expect.poll(() => existsSync(join(home.workspace, "STARTED"))).toBe(true);
      updateCompanion(configDir, run.dist, false);
      await expect.poll(() => Date.now() - standIn.lastHeardAt, RELOAD).toBeGreaterThan(5000);
      home.write("shop-api/GO", "");
      await terminal.shows("touch LATE");
      await terminal.choose(1);
      await terminal.shows("Ended.");
      expect(standIn.heard.filter((kind) => kind === "dialog")).toHaveLength(1);
    });
  });
}

test("the setting swaps the companion, and the doctor flags the socket", async ({
  editor,
  home,
  model,
  terminal,
  standIn,
}, info) => {
  await editor.palette.run("Waypoint: Install Companion");
  await expect(editor.notification("Installed companion")).toBeVisible();
  await turnOnAndOff({ home, model, terminal, standIn }, (isOn) =>
    home.write(".editor/Machine/settings.json", JSON.stringify({ "waypoint.answers.enabled": isOn })),
  );
  await editor.palette.run("Waypoint: Doctor");
  await expect(editor.page.locator(".view-lines").first()).toContainText(/stray\ssocket/);
  await editor.page.screenshot({ path: info.outputPath("doctor.png") });
});
