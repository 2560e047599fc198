// What an append to a live transcript costs beside kept plans, from the write to the panel's view.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { focusOf } from "../../src/core/view/focus";
import { panelView } from "../../src/core/view/panel/panelView";
import { Scanner } from "../../src/tracker/scan/scanner";
import { WorkerScanService } from "../../src/tracker/scan/workerScanService";
import { Tracker } from "../../src/tracker/tracker";
import { ScratchHome, scopeOf } from "../support/configDir";
import * as t from "../support/transcript";
import { scaled } from "./scale";

const ROUNDS = scaled(21);
const STEPS = 6;

const planOf = (title, markers) =>
  [
    `# ${title}`,
    ...[...markers].map((marker, step) => `### [${marker}] WP${step + 1}: Part ${step}\nChange \`src/${step}.ts\`.`),
  ].join("\n\n");

/** Finished plans of this workspace and of the last days, whose transcripts are gone: a window follows them all. */
function keepPlans(home, scope, count) {
  const sessions = Array.from({ length: count }, (_, index) => {
    const text = planOf(`Plan ${index}`, "x".repeat(STEPS));
    const approval = t.approval(text, home.plan(text, `plan-${index}`));
    return home.session().add(t.prompt("Plan it"), approval, t.edit(join(home.workspace, "src/0.ts")));
  });
  new Scanner(scope, Date.now).scan();
  for (const { transcript } of sessions) rmSync(transcript);
}

/** The median and the 90th percentile, for an edit of a source file and for one that moves a marker in the plan. */
async function appendsBeside(count) {
  const home = new ScratchHome();
  const scope = scopeOf(home);
  const openScanService = (listener) => new WorkerScanService(resolve("dist/worker.js"), scope, listener);
  const tracker = new Tracker({ openScanService, forges: null, now: Date.now });
  try {
    keepPlans(home, scope, count);
    const textAt = (round) => planOf("Live", (round % 2 ? "~" : "x").padEnd(STEPS));
    const file = home.plan(textAt(0));
    const session = home.session().add(t.prompt("Plan it"), t.approval(textAt(0), file));
    session.live("busy");
    await tracker.refresh();
    if (tracker.snapshot.plans.length !== count + 1) throw new Error("Some kept plans were not read.");

    const shown = (isShown) =>
      new Promise((resolve) => {
        const subscription = tracker.subscribe((snapshot) => {
          const focus = focusOf(snapshot, { pinned: null, inTerminal: null });
          panelView(snapshot, focus, { layout: "auto", home: home.home });
          if (isShown(focus)) resolve(subscription.dispose());
        });
      });
    async function timed(append) {
      const times = [];
      for (let round = 1; round <= ROUNDS; round++) {
        // Some appends fall on the scan that follows the one before.
        await sleep(100 + ((round * 137) % 500));
        const [start, before] = [performance.now(), tracker.snapshot.sessions[0].activeAt];
        append(round);
        await shown((focus) => focus.session.activeAt > before);
        times.push(performance.now() - start);
      }
      times.sort((a, b) => a - b);
      return [0.5, 0.9].map((share) => `${times[Math.floor(share * ROUNDS)].toFixed(0)} ms`).join(", ");
    }
    return [
      await timed((round) => session.add(t.edit(join(home.workspace, `src/${round % STEPS}.ts`)))),
      await timed((round) => session.add(t.write(home.plan(textAt(round)), textAt(round)))),
    ];
  } finally {
    tracker.dispose();
    home.remove();
  }
}

async function main() {
  execFileSync(process.execPath, ["esbuild.mjs", "--minify"]);
  console.log("| Kept plans | An edit: median, 90th percentile | A moved marker |\n|---|---|---|");
  for (const count of [0, scaled(2000)]) console.log(`| ${count} | ${(await appendsBeside(count)).join(" | ")} |`);
}

void main();
