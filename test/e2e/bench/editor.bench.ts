// Waypoint in the real editor. It prints figures, and fails only if the panel is wrong. Linux only.
import { spawn } from "node:child_process";
import fs from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "@playwright/test";
import { openStore, userWrites } from "../../../src/store/store";
import { Transcript, writeHistory } from "../../bench/generator";
import { scaled } from "../../bench/scale";
import { put, ScratchSession } from "../../support/configDir";
import * as t from "../../support/transcript";
import { CodeServer } from "../harness/code-server";
import { test as withClaude } from "../harness/fixtures";
import { installCompanion } from "../harness/headless";
import { Home } from "../harness/home";
import { run } from "../harness/run";
import { ask, say } from "../harness/script";
import { Editor } from "../pages/editor";

const PLAN = "# Limiter\n\n### 1. Bucket\nEdit `a.ts`.\n\n### 2. Rollout\nEdit `b.ts`.\n";
const MEDIAN_SESSION = 740_000;
/** A panel of the usual height folds its commits away. */
const TALL = { width: 1440, height: 2400 };
const STARTS = scaled(3);
const APPENDS = scaled(60);
const DIFFS = scaled(7);
const CLICKS = scaled(20);
const IDLE_SECONDS = scaled(60);
const TICKS_PER_SECOND = 100;

const row = (what, figure) => console.log(`| ${what} | ${figure} |`);
const percentile = (times, share) => times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1];

/** Gives the time of the frame after an element's text first has `part`. */
const painted = (element, part) =>
  new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!element.textContent.includes(part)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    });
    observer.observe(element, { subtree: true, childList: true, characterData: true });
  });

/** Leaves Waypoint's activation to the probe, so that the editor's own start is not in its figures. */
async function install(server, home) {
  const extensions = join(home.path, ".editor/extensions");
  fs.cpSync(join(__dirname, "probe"), join(extensions, "bench.probe-1.0.0"), { recursive: true });
  await server.install(run.vsix);
  const folder = fs.readdirSync(extensions).find((name) => name.startsWith("waypoint"));
  const manifest = join(extensions, folder, "package.json");
  put(manifest, JSON.stringify({ ...JSON.parse(fs.readFileSync(manifest, "utf8")), activationEvents: [] }));
  const [order, answer] = [put(join(home.path, "order"), ""), join(home.path, "answer")];
  return async (name?) => {
    if (name) fs.writeFileSync(order, name);
    await expect.poll(() => fs.existsSync(answer), { intervals: [500], timeout: 120_000 }).toBe(true);
    await sleep(200);
    const value = JSON.parse(fs.readFileSync(answer, "utf8"));
    fs.rmSync(answer);
    return value;
  };
}

/** Of the process and of the programs that it ran. */
function cpuSeconds(pid) {
  const fields = fs.readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / TICKS_PER_SECOND;
}

/** Starts to count the time that a hypervisor keeps the cores from this machine, which looks like a hold. */
function countStolen() {
  const ticks = () => Number(fs.readFileSync("/proc/stat", "utf8").split(/\s+/)[8]);
  const [before, startedAt] = [ticks(), Date.now()];
  return () => (ticks() - before) / TICKS_PER_SECOND / ((Date.now() - startedAt) / 1000) / cpus().length;
}

/** A window with one live session on a plan, beside 5,000 sessions of other projects. */
const bench = test.extend({
  window: async ({ page }, use) => {
    const home = new Home();
    const configDir = join(home.path, ".claude");
    for (let index = 0; index < scaled(5000); index++)
      new Transcript(configDir, join(home.path, `other-${index % 250}`)).write(10_000, [0, 0]);
    const session = (size) =>
      new ScratchSession(configDir, home.workspace, new Transcript(configDir, home.workspace).write(size, [0, 0]).id);
    const planning = session(MEDIAN_SESSION).add(
      t.prompt("Plan"),
      t.approval(PLAN, put(join(configDir, "plans/plan.md"), PLAN)),
    );
    planning.live("busy");
    const server = new CodeServer(home, {});
    const probe = await install(server, home);
    try {
      const address = await server.start();
      async function open() {
        await page.goto(address);
        await probe();
        // The editor goes on starting for a while, which would count as Waypoint's time.
        await sleep(5000);
        fs.rmSync(join(configDir, "waypoint"), { recursive: true, force: true, maxRetries: 5 });
        const shown = page.locator(".part.statusbar").evaluate(painted, "Step 1");
        const at = await probe("activate");
        return (await shown) - at;
      }
      const stolen = countStolen();
      await use({ editor: new Editor(page, server), home, probe, open, session, planning });
      row("Stolen from the cores meanwhile", `${(100 * stolen()).toFixed(1)}%`);
    } finally {
      await server.stop();
    }
  },
});

bench("activation", async ({ window: { home, open, probe } }) => {
  const spread = (times) => `${percentile(times, 0.5)} ms, the median of ${times.join(", ")}`;
  for (const [name, added] of Object.entries({ "300 MB": 300e6, "3 GB": 2700e6 })) {
    writeHistory(home.path, scaled(added), { folders: [home.workspace] });
    const [starts, holds] = [[], []];
    for (let start = 0; start < STARTS; start++) {
      starts.push(await open());
      holds.push(Math.round(await probe("hold")));
    }
    row(`Activation to first view, with no index, on ${name} in the open repository`, spread(starts));
    row("Longest hold while activating", spread(holds));
  }
  row("The `.vsix`", `${Math.round(fs.statSync(run.vsix).size / 1000)} kB`);
});

bench("an old session", async ({ window: { editor, home, open, session } }) => {
  const old = session(scaled(10e6)).add(
    t.prompt("Finish"),
    t.bash("git commit -am Last-commit", "[main 1234567] Last-commit"),
    t.reply("Done."),
    t.title("Old session"),
  );
  const yesterday = new Date(Date.now() - 36 * 3_600_000);
  fs.utimesSync(old.transcript, yesterday, yesterday);
  writeHistory(home.path, scaled(30e6), { folders: [home.workspace] });
  await open();
  await editor.openPanel();
  await expect(editor.panel.title).toHaveText("Limiter");
  await editor.page.setViewportSize(TALL);
  await editor.sessions.setExpanded(true);
  await editor.sessions.row("Old session").hover();
  const shown = editor.panel.body.evaluate(painted, "Last-commit");
  const at = Date.now();
  await editor.sessions.select("Old session");
  row("A click on an old 10 MB session, to its painted receipt", `${(await shown) - at} ms`);
});

bench("appending", async ({ window: { editor, open, probe, session, planning } }) => {
  await open();
  await editor.openPanel();
  await expect(editor.panel.title).toHaveText("Limiter");
  await probe("hold");
  const large = session(scaled(300e6))
    .add(t.prompt("Large"), t.continuation(PLAN, planning.id), t.say("Now step 2."))
    .live("busy");
  await expect(editor.panel.currentStep).toContainText("Rollout");
  await sleep(3000);
  const latencies = [];
  for (let append = 0; append < APPENDS; append++) {
    const step = 1 + (append % 2);
    const shown = editor.panel.body.evaluate(painted, `Step ${step} of 2`);
    await sleep(250);
    const at = Date.now();
    large.add(t.say(`Now step ${step}.`));
    latencies.push((await shown) - at);
  }
  row(
    "A line appended to 300 MB, to the painted panel",
    `${percentile(latencies, 0.5)} ms, ${percentile(latencies, 0.95)} ms at p95`,
  );
  row("Longest hold while reading and appending", `${Math.round(await probe("hold"))} ms`);
});

bench("a receipt", async ({ window: { editor, open, probe, session, planning } }) => {
  const { page, panel } = editor;
  const large = session(scaled(50e6)).live("busy");
  planning.add(t.prompt("Go on"));
  await open();
  await editor.openPanel();
  await expect(panel.title).toHaveText("Limiter");
  await page.setViewportSize(TALL);
  await sleep(3000);
  await probe("hold");
  async function timed(element, part, act) {
    const shown = element.evaluate(painted, part);
    await sleep(250);
    const at = Date.now();
    await act();
    return (await shown) - at;
  }
  const commit = (name) => t.bash(`git commit -am ${name}`, `[main 1234567] ${name}`);
  const create = (name) => {
    const content = `print("${name}");\n`;
    return t.tool("Write", { file_path: put(join(large.cwd, `${name}.ts`), content), content }, "", {
      type: "create",
      content,
    });
  };
  const first = await timed(panel.body, "First-commit", () => large.add(t.prompt("Large"), commit("First-commit")));
  row("The first receipt of a 50 MB session", `${first} ms`);
  const [appends, diffs] = [[], []];
  for (let append = 0; append < APPENDS; append++) {
    const name = `Commit-${append}-made`;
    appends.push(await timed(panel.body, name, () => large.add(create("generated"), commit(name))));
  }
  row(
    "An edit appended to it, to the painted receipt",
    `${percentile(appends, 0.5)} ms, ${percentile(appends, 0.95)} ms at p95`,
  );
  row("Longest hold meanwhile", `${Math.round(await probe("hold"))} ms`);
  await panel.region("Changes").getByRole("combobox").selectOption("turn");
  for (let diff = 0; diff < DIFFS; diff++) {
    const name = `file${diff}`;
    large.add(t.prompt("Next"), create(name));
    const button = panel
      .region("Changes")
      .getByRole("button", { name: `${name}.ts` })
      .first();
    await button.waitFor();
    diffs.push(await timed(page.locator(".part.editor"), `print("${name}")`, () => button.dispatchEvent("click")));
  }
  row("A click on a file, to its painted diff", `${percentile(diffs, 0.5)} ms, the median of ${diffs.join(", ")}`);
});

// It ends at the real Claude Code's next request to the model, which carries the answer.
withClaude.describe(() => {
  withClaude.use({ settings: { "waypoint.answers.enabled": true } });

  withClaude("a click reaches the session", async ({ editor, home, model }) => {
    const { panel } = editor;
    const [arrivals, latencies] = [[], []];
    const questions = Array.from({ length: CLICKS }, (_, at) =>
      ask("Pick", "Which?", { [`Yes ${at}.`]: "go", No: "stop" }),
    );
    const timed = (block) => (conversation) => {
      arrivals.push(Date.now());
      return block(conversation);
    };
    model.on("Ask away", [...questions, say("Done.")].map(timed));
    installCompanion(home, { answering: true });
    await editor.openPanel();
    const terminal = await editor.newTerminal();
    await terminal.startClaude("default");
    await panel.body.evaluate((body) => {
      body.addEventListener("click", () => body.setAttribute("data-clicked-at", String(Date.now())));
    });
    await terminal.enter("Ask away");
    for (let click = 0; click < CLICKS; click++) {
      await panel.press(panel.waiting.getByRole("radio", { name: `Yes ${click}.` }));
      await panel.press("Answer");
      await expect.poll(() => arrivals.length).toBe(click + 2);
      latencies.push(arrivals.at(-1) - Number(await panel.body.getAttribute("data-clicked-at")));
    }
    row("A click reaches the session", `${percentile(latencies, 0.5)} ms, ${percentile(latencies, 0.95)} ms at p95`);
  });
});

// An extension host's own idling is many times Waypoint's, so this runs the same tracker alone.
test("idling", async () => {
  const home = new Home();
  const configDir = join(home.path, ".claude");
  const session = (size) =>
    new ScratchSession(configDir, home.workspace, new Transcript(configDir, home.workspace).write(size).id);
  const [{ id: owner }] = Array.from({ length: 10 }, () => session(MEDIAN_SESSION).live());
  const writes = userWrites(openStore(configDir), () => {});
  for (let tick = 0; tick < scaled(4000); tick++)
    writes.setReviewed({ key: `${owner}:src/${tick}.ts`, owner, changedAt: Date.now() }, true);
  const args = [join(run.scratch, "package/dist/cli.js"), "status", "--watch", "--offline"];
  const { pid } = spawn(process.execPath, args, { cwd: home.workspace, env: home.environment, stdio: "ignore" });
  try {
    await sleep(10_000);
    const before = cpuSeconds(pid);
    await sleep(IDLE_SECONDS * 1000);
    row(
      "Idle, with 10 live sessions and 4,000 ticks",
      `${((100 * (cpuSeconds(pid) - before)) / IDLE_SECONDS).toFixed(2)}% of a core`,
    );
  } finally {
    process.kill(pid);
  }
});
