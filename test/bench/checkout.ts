// What it costs to hold a live session to its checkout: a small one, and one of 80,000 files.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { WorkerScanService } from "../../src/tracker/scan/workerScanService";
import { Tracker } from "../../src/tracker/tracker";
import { ScratchHome, scopeOf } from "../support/configDir";
import { gitRunsIn } from "../support/gitRuns";
import * as t from "../support/transcript";
import { scaled } from "./scale";

const ROUNDS = scaled(60);
/** At full scale, this spans two of the tracker's looks everywhere. */
const IDLE_MS = scaled(65_000);
const APPENDS_APART_MS = 20;
const PATIENCE_MS = 60_000;
const FOLDERS = 400;

const nameOf = (index) => `src/${index % FOLDERS}/${index}.ts`;

function commitFiles(cwd, count) {
  for (let index = 0; index < FOLDERS; index++) mkdirSync(join(cwd, `src/${index}`), { recursive: true });
  for (let index = 0; index < count; index++) writeFileSync(join(cwd, nameOf(index)), `export const n = ${index};\n`);
  const config = ["user.name=dev", "user.email=dev@example.com", "commit.gpgSign=false", "gc.auto=0"];
  for (const args of [["init"], ["add", "."], ["commit", "--message", "Start"]])
    execFileSync("git", [...config.flatMap((one) => ["-c", one]), ...args], { cwd, stdio: "ignore" });
}

function percentiles(times) {
  const sorted = times.toSorted((a, b) => a - b);
  return [0.5, 0.95].map((share) => `${sorted[Math.floor(share * sorted.length)].toFixed(0)} ms`).join(", ");
}

/** The time until `isShown` holds. It is asked at each snapshot, as the panel reads its receipt. */
function timeUntil(tracker, isShown) {
  const start = performance.now();
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, PATIENCE_MS, new Error("A change was never published."));
    const subscription = tracker.subscribe(async (snapshot) => {
      if (!(await isShown(snapshot))) return;
      clearTimeout(timer);
      subscription.dispose();
      resolve(performance.now() - start);
    });
  });
}

async function costsOn(count) {
  const home = new ScratchHome();
  commitFiles(home.workspace, count);
  const trace = join(home.home, "trace");
  process.env.GIT_TRACE2 = trace;
  const openScanService = (listener) => new WorkerScanService(resolve("dist/worker.js"), scopeOf(home), listener);
  const tracker = new Tracker({ openScanService, forges: null, now: Date.now });
  try {
    // Git dates a commit to the second, and the first commit must be older than the session.
    await sleep(1000);
    const session = home.session().add(t.prompt("Generate the clients")).live("busy");
    await tracker.refresh();
    const query = { subject: { kind: "session", id: session.id }, span: { kind: "all" } };
    const [commands, appends, appendsAtRest] = [[], [], []];
    function timeAppend() {
      const at = Date.now();
      session.add(t.say("Looking."));
      return timeUntil(tracker, ({ sessions }) => sessions[0].activeAt >= at);
    }
    for (let round = 0; round < ROUNDS; round++) {
      await sleep(100 + ((round * 137) % 500));
      appendsAtRest.push(await timeAppend());
      // The command does not name its file, so only git can tell of the change.
      const call = t.call("Bash", { command: "./generate" });
      session.add(call);
      writeFileSync(join(home.workspace, nameOf(round)), "export const n = -1;\n");
      session.add(t.result(call, "", { stdout: "" }));
      const hasFile = async () => (await tracker.scanService.receipt(query)).files.length > round;
      const published = timeUntil(tracker, hasFile).then((time) => commands.push(time));
      while (commands.length === round) {
        await Promise.race([published, sleep(APPENDS_APART_MS)]);
        appends.push(await timeAppend());
      }
    }

    session.add(t.reply("The clients are generated.")).live("idle");
    await tracker.refresh();
    const whileBusy = gitRunsIn(trace).length;
    if (whileBusy === 0) throw new Error("Git's runs were not counted.");
    await sleep(IDLE_MS);
    return [...[commands, appends, appendsAtRest].map(percentiles), gitRunsIn(trace).length - whileBusy];
  } finally {
    delete process.env.GIT_TRACE2;
    tracker.dispose();
    home.remove();
  }
}

async function main() {
  execFileSync(process.execPath, ["esbuild.mjs", "--minify"]);
  console.log(
    "| Files | A command's end to git's part: median, p95 | An append meanwhile | At rest | Git runs while idle |",
  );
  console.log("|---|---|---|---|---|");
  for (const count of [scaled(1000), scaled(80_000)])
    console.log(`| ${count} | ${(await costsOn(count)).join(" | ")} |`);
}

void main();
