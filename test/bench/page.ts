// What the worker takes to give a session's page, with the copy to the editor's thread.
import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { WorkerScanService } from "../../src/tracker/scan/workerScanService";
import { ScratchHome, scopeOf } from "../support/configDir";
import * as t from "../support/transcript";
import { scaled } from "./scale";

const TURNS = scaled(2000);
const USUAL_TURNS = 20;

async function main() {
  execFileSync(process.execPath, ["esbuild.mjs", "--minify"]);
  const home = new ScratchHome();
  const turn = (number) => [
    t.prompt(`Change part ${number}. ${"Keep the rest as it is. ".repeat(10)}`),
    ...[0, 1, 2].map((step) => t.edit(join(home.workspace, `src/${(number + (step % 2)) % 200}.ts`), "a", `b${step}`)),
    t.bash("npm test", "94 passed"),
    t.reply(`Part ${number} is changed. ${"The tests pass on it. ".repeat(25)}`),
  ];
  function sessionOf(turns, options = {}) {
    const session = home.session(options);
    for (let number = 0; number < turns; number++) session.add(...turn(number));
    return session;
  }
  const [session, ended] = [sessionOf(TURNS), sessionOf(USUAL_TURNS)];
  session.live();
  const reader = new WorkerScanService(resolve("dist/worker.js"), scopeOf(home), {
    onScan() {},
    onFailure: console.error,
  });
  let longestWait = 0;
  /** The worker makes a session's trail in one go, which is timed apart from the page. */
  async function settle() {
    await reader.refresh();
    for (let round = 0; round < 10; round++) {
      const start = performance.now();
      await reader.registrationOf(session.id);
      longestWait = Math.max(longestWait, performance.now() - start);
      await setTimeout(25);
    }
  }
  async function report(name, { id }, near, turns) {
    const start = performance.now();
    const view = await reader.sessionView(id, near);
    const time = performance.now() - start;
    if (view.turns.length !== turns || !view.turns[near - 1]?.lastWords) throw new Error("Some turns were not read.");
    console.log(`| ${name} | ${time.toFixed(0)} ms |`);
  }
  try {
    console.log("| A session's page | Time |\n|---|---|");
    await settle();
    await report(`Live, ${TURNS} turns`, session, 1, TURNS);
    await report("A jump to a far turn", session, Math.ceil(TURNS / 2), TURNS);
    session.add(...turn(TURNS));
    await reader.refresh();
    await report("Its end, after one more turn", session, TURNS + 1, TURNS + 1);
    await settle();
    await report(`Ended, ${USUAL_TURNS} turns`, ended, 1, USUAL_TURNS);
    const elsewhere = sessionOf(USUAL_TURNS, { cwd: join(home.home, "billing") });
    await reader.refresh();
    await report("The same, of another folder and never read", elsewhere, 1, USUAL_TURNS);
    console.log(`| Longest wait for the worker while it made trails | ${longestWait.toFixed(0)} ms |`);
  } finally {
    reader.dispose();
    home.remove();
  }
}

void main();
