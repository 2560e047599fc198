// What the worker takes to give the page of a session of 2,000 turns, with the copy to the editor's thread.
import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import { WorkerScanService } from "../../src/tracker/scan/workerScanService";
import { ScratchHome, scopeOf } from "../support/configDir";
import * as t from "../support/transcript";
import { scaled } from "./scale";

const TURNS = scaled(2000);

async function main() {
  execFileSync(process.execPath, ["esbuild.mjs", "--minify"]);
  const home = new ScratchHome();
  const turn = (number) => [
    t.prompt(`Change part ${number}. ${"Keep the rest as it is. ".repeat(10)}`),
    ...[0, 1, 2].map((step) => t.edit(join(home.workspace, `src/${(number + (step % 2)) % 200}.ts`), "a", `b${step}`)),
    t.bash("npm test", "94 passed"),
    t.reply(`Part ${number} is changed. ${"The tests pass on it. ".repeat(25)}`),
  ];
  const session = home.session();
  for (let number = 0; number < TURNS; number++) session.add(...turn(number));
  session.live();
  const reader = new WorkerScanService(resolve("dist/worker.js"), scopeOf(home), {
    onScan() {},
    onFailure: console.error,
  });
  async function timed(turns) {
    await reader.refresh();
    const start = performance.now();
    const view = await reader.sessionView(session.id);
    if (view.turns.length !== turns) throw new Error("Some turns were not read.");
    return `${(performance.now() - start).toFixed(0)} ms`;
  }
  try {
    const first = await timed(TURNS);
    session.add(...turn(TURNS));
    console.log("| A live session's page | First | After one more turn |\n|---|---|---|");
    console.log(`| 2,000 turns | ${first} | ${await timed(TURNS + 1)} |`);
  } finally {
    reader.dispose();
    home.remove();
  }
}

void main();
