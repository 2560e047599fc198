import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { test as base, expect } from "./harness/fixtures";
import { installCompanion } from "./harness/headless";
import { Listener } from "./harness/listener";
import { bash, call, presentPlan, say, writePlan } from "./harness/script";
import { Tmux } from "./harness/tmux";

const ARRIVED = { arrived: true };
const GONE = { arrived: false, reason: expect.stringContaining("answered or closed") };
const ALLOW = { kind: "allow" } as const;
/** Past the 30 s at which the oldest release cuts a request. */
const LONG_WAIT_MS = 32_000;

const question = (text: string, multiSelect: boolean, ...labels: string[]) => ({
  header: "Setup",
  question: text,
  multiSelect,
  options: labels.map((label) => ({ label, description: `Use ${label}` })),
});

const test = base.extend<{ terminal: Tmux; listen: () => Listener }>({
  terminal: async ({ home, model: _ }, use, info) => {
    installCompanion(home, { answering: true });
    const terminal = new Tmux(home);
    await use(terminal);
    if (info.status !== info.expectedStatus)
      await info.attach("screen", { body: terminal.screen.trimEnd().slice(-3000) });
    terminal.stop();
  },
  listen: async ({ home }, use) => {
    const listeners: Listener[] = [];
    await use(() => listeners[listeners.push(new Listener(home)) - 1]);
    await Promise.all(listeners.map((listener) => listener.kill()));
  },
});

for (const release of ["current", "oldest"] as const) {
  test.describe(`the channel on the ${release} Claude Code`, () => {
    test.use({ release });

    test("answers a session in tmux, and leaves the terminal as it was", async ({ home, model, terminal, listen }) => {
      const file = (name: string) => join(home.workspace, name);
      const lastSent = () => JSON.stringify(model.requests.at(-1).messages.slice(-3));
      home.write(".claude/settings.json", JSON.stringify({ permissions: { ask: ["Bash(touch ASKED)"] } }));
      await terminal.startClaude("plan");
      const [window, other] = [listen(), listen()];

      await test.step("a reply reaches a session that started first, and answers its questions", async () => {
        const questions = [question("Which store?", false, "Redis", "Memory"), question("Where?", true, "EU", "US")];
        model.on("Plan the limiter", [
          call("AskUserQuestion", { questions }),
          writePlan("# First draft\n"),
          presentPlan(),
          [writePlan("# Second draft\n"), presentPlan()],
          call("Write", { file_path: file("limit.ts"), content: "export {};\n" }),
          say("Planned and written."),
        ]);
        await other.session();
        expect(await window.send("Plan the limiter")).toEqual(ARRIVED);
        const dialog = await window.dialog("Which store?");
        const choices = [
          { options: [1], text: "" },
          { options: [0, 1], text: 'Asia,\n"soon"' },
        ];
        expect(await window.answer(dialog, ALLOW)).toMatchObject({ arrived: false });
        expect(await window.answer(dialog, { kind: "choices", choices })).toEqual(ARRIVED);
        await window.dialog("First draft");
        expect(JSON.stringify(model.requests.at(-1).messages)).toMatch(/store\?\W+Memory.*Where\?\W+EU, US, Asia/);
      });

      await test.step("feedback, and approval of the text that is in the file", async () => {
        const first = await window.dialog("First draft");
        expect(await window.answer(first, { kind: "feedback", text: "Add a rollout" })).toEqual(ARRIVED);
        const second = await window.dialog("Second draft");
        expect(lastSent()).toContain("Add a rollout");
        const mode = release === "current" ? "default" : "acceptEdits";
        expect(await window.answer(second, { kind: "approve", mode })).toEqual(ARRIVED);
        if (mode === "default") expect(await window.answer(await window.dialog("+export {};"), ALLOW)).toEqual(ARRIVED);
        await terminal.shows("Planned and written.");
        expect(existsSync(file("limit.ts"))).toBe(true);
        expect(readFileSync(second.request.path, "utf8")).toBe("# Second draft\n");
        expect(JSON.stringify(model.requests.at(-1).messages)).not.toContain("edited by user");
      });

      const count = bash("Count", "sh -c 'echo run >> runs'");
      await test.step("two identical dialogs are two, and one window answers each, once", async () => {
        model.on("Count twice", [count, count, bash("Ask", "touch ASKED"), say("Counted.")]);
        await window.send("Count twice");
        const [first] = await Promise.all([window.dialog("echo run"), other.dialog("echo run")]);
        const both = await Promise.all([window.answer(first, ALLOW), other.answer(first, ALLOW)]);
        expect(both).toEqual(expect.arrayContaining([ARRIVED, GONE]));
        const second = await other.dialog("echo run", first);
        expect(await other.answer(first, ALLOW)).toEqual(GONE);
        expect(await other.answer(second, { kind: "deny", reason: "Once is enough" })).toEqual(ARRIVED);
        const byRule = await window.dialog("touch ASKED");
        expect(lastSent()).toContain("Once is enough");
        expect(await window.answer(byRule, ALLOW)).toEqual(ARRIVED);
        await terminal.shows("Counted.");
        expect(readFileSync(file("runs"), "utf8")).toBe("run\n");
        expect(existsSync(file("ASKED"))).toBe(true);
        await other.kill();
      });

      await test.step("a reply waits behind a dialog, which the terminal answers while its command runs on", async () => {
        model.on("Wait for it", [bash("Wait", "sh -c 'until [ -e GO ]; do sleep 0.1; done'"), say("Waited.")]);
        await window.send("Wait for it");
        const dialog = await window.dialog("until");
        model.on("And then this", [say("Took the reply.")]);
        const queued = window.send("And then this");
        await expect.poll(() => window.handedOver).toContainEqual({ kind: "reply", text: "And then this" });
        expect(window.state.held).toEqual([dialog]);
        await terminal.choose(1);
        await expect.poll(() => window.state.held).toEqual([]);
        expect(await window.answer(dialog, { kind: "deny", reason: "" })).toEqual(GONE);
        home.write("shop-api/GO", "");
        await terminal.shows("Took the reply.");
        expect(await queued).toEqual(ARRIVED);
      });

      await test.step("a reply is no command", async () => {
        for (const text of ["!touch SHELL", "/clear"]) {
          model.on(text, [say(`Read ${text.slice(1)} as text.`)]);
          expect(await window.send(text)).toEqual(ARRIVED);
          await terminal.shows(`Read ${text.slice(1)} as text.`);
        }
        expect(existsSync(file("SHELL"))).toBe(false);
      });

      await test.step("a reply takes the companion's note down", async () => {
        model.on("Leave a note", [call("mcp__waypoint__handoff", { summary: "Your turn." }), say("Left one.")]);
        model.on("Seen your note", [say("Carrying on.")]);
        await window.send("Leave a note");
        await terminal.shows("Left one.");
        await terminal.shows("needs you");
        await window.send("Seen your note");
        await terminal.shows("Carrying on.");
        await expect.poll(() => terminal.screen).not.toMatch(/waypoint:.*needs you/);
      });

      await test.step("a subagent's dialog appears in the terminal, and is not held", async () => {
        const agent = call("Agent", { description: "Side job", prompt: "Do the side job", run_in_background: false });
        model.on("Delegate it", [agent, say("Delegated."), say("Delegated.")]);
        model.on("Do the side job", [bash("Mark", "sh -c 'touch SIDE'"), say("Marked.")]);
        await window.send("Delegate it");
        await terminal.shows("Do you want to proceed?");
        expect(window.state.held).toEqual([]);
        await terminal.choose(1);
        await expect.poll(() => existsSync(file("SIDE"))).toBe(true);
        await terminal.shows("Delegated.");
      });

      await test.step("claude -p ends while a window listens", async () => {
        model.on("Run alone", [bash("Mark", "sh -c 'touch ALONE'"), say("Not allowed.")]);
        const options = { cwd: home.workspace, env: home.environment, timeout: 45_000 };
        const args = ["-p", "Run alone", "--permission-mode", "default"];
        const running = promisify(execFile)(join(home.path, "bin/claude"), args, options);
        running.child.stdin.end();
        expect((await running).stdout).toContain("Not allowed.");
        expect(existsSync(file("ALONE"))).toBe(false);
      });

      if (release === "oldest")
        await test.step("a request is renewed past 30 s", async () => {
          model.on("Take your time", [bash("Mark", "sh -c 'touch LATE'"), say("Took my time.")]);
          await window.send("Take your time");
          const dialog = await window.dialog("touch LATE");
          await sleep(LONG_WAIT_MS);
          expect(await window.answer(dialog, ALLOW)).toEqual(ARRIVED);
          await terminal.shows("Took my time.");
          expect(existsSync(file("LATE"))).toBe(true);
        });

      await test.step("a window that is killed in mid-wait leaves the dialog to the terminal", async () => {
        model.on("Outlive it", [bash("Mark", "sh -c 'touch LAST'"), say("Outlived.")]);
        await window.send("Outlive it");
        await window.dialog("touch LAST");
        await window.kill();
        await terminal.missesWindow();
        expect(existsSync(file("LAST"))).toBe(false);
        await terminal.choose(1);
        await terminal.shows("Outlived.");
        expect(existsSync(file("LAST"))).toBe(true);
        expect(terminal.screen).not.toMatch(/ECONN|socket|fetch|failed|hook error|skipped/i);
      });
    });
  });
}
