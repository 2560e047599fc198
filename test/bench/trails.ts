// Why, search and memory in a window's worker, and both on the command line, on 2,000 sessions of 17 repositories.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { WorkerScanService } from "../../src/tracker/scan/workerScanService";
import { ScratchHome, ScratchSession, scopeOf } from "../support/configDir";
import * as t from "../support/transcript";
import { repository, Transcript } from "./generator";
import { scaled } from "./scale";

const SESSIONS = scaled(2000);
const SESSION_BYTES = 1.5e6;
const REPOSITORIES = 17;
const ROUNDS = 11;
const KEY_MS = 250;
const REST_MS = scaled(60_000);
const LINES = ["const burst = limits.for(route)?.burst ?? 50;", "const refill = limits.for(route)?.refill ?? 10;"];

/** A session writes the first line, and a person the second, for which every session of the repository must be ruled out. */
function commitLines(configDir, cwd) {
  const path = join(cwd, "limits.ts");
  const call = t.call("Write", { file_path: path, content: LINES[0] });
  const result = t.result(call, "", { type: "create", filePath: path, content: LINES[0], structuredPatch: [] });
  const session = new ScratchSession(configDir, cwd).add(t.prompt("Default the burst to 50"), call, result);
  writeFileSync(path, `${LINES.join("\n")}\n`);
  const config = ["user.name=dev", "user.email=dev@example.com", "commit.gpgSign=false"].flatMap((one) => ["-c", one]);
  for (const args of [
    ["add", "."],
    ["commit", "--message", "Limit"],
  ])
    execFileSync("git", [...config, ...args], { cwd, stdio: "ignore" });
  return session.id;
}

const row = (what, figure) => console.log(`| ${what} | ${figure} |`);
const at = (times, share) => `${times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))].toFixed(0)} ms`;

async function timeOf(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function medianOf(work) {
  const times = [];
  while (times.length < ROUNDS) times.push(await timeOf(work));
  return at(times, 0.5);
}

/** A window on one repository. It has a process to itself, so that the peak of memory is its own. */
async function window(start, configDir, workspace, session) {
  const path = join(workspace, "limits.ts");
  const text = readFileSync(path, "utf8");
  const listener = { onScan() {}, onFailure: console.error };
  const reader = new WorkerScanService(resolve("dist/worker.js"), scopeOf({ configDir, workspace }), listener);
  const why = (number, expected) => async () => {
    const { origins } = await reader.why({ path, line: number && { number, text } });
    if (origins[0]?.session !== expected) throw new Error(`Line ${number} was traced to the wrong session.`);
  };
  const search = (words) => reader.search({ text: words, everywhere: true, limit: 25 });
  const peak = () => `${((process.resourceUsage().maxRSS * 1024) / 1e6).toFixed(0)} MB`;

  await reader.refresh();
  row(`${start}: the first why, of a person's line`, at([await timeOf(why(2, undefined))], 0));
  const index = join(configDir, "waypoint/cache/index");
  const trails = () => readdirSync(join(index, readdirSync(index)[0], "trails")).length;
  while (trails() <= SESSIONS) await setTimeout(1000);
  row("All trails made in idle time, and the peak of memory", `${process.uptime().toFixed(0)} s, ${peak()}`);
  await setTimeout(5000);
  const usage = process.cpuUsage();
  await setTimeout(REST_MS);
  const { user, system } = process.cpuUsage(usage);
  row("At rest", `${((user + system) / 10 / REST_MS).toFixed(2)}% of a core`);
  const [keys, startedAt] = [[], performance.now()];
  for (let indexing = 0; indexing !== null; await setTimeout(KEY_MS))
    keys.push(await timeOf(async () => ({ indexing } = await search("burst"))));
  row("All sessions indexed for the search", `${((performance.now() - startedAt) / 1000).toFixed(1)} s`);
  row("A key meanwhile", `${at(keys, 0.5)}, ${at(keys, 0.95)} at p95`);
  row("A key after that, for a word of every session", await medianOf(() => search("the")));
  row("Why, of a person's line", await medianOf(why(2, undefined)));
  row("Why, of a session's line", await medianOf(why(1, session)));
  row("Why, of a file", await medianOf(why(null, session)));
  row("The peak of memory, with the search's index", peak());
  reader.dispose();
}

async function main() {
  execFileSync(process.execPath, ["esbuild.mjs", "--minify"]);
  const scratch = new ScratchHome();
  const { home, configDir } = scratch;
  try {
    const folders = Array.from({ length: REPOSITORIES }, (_, index) => repository(join(home, `project-${index}`)));
    for (let index = 0; index < SESSIONS; index++)
      new Transcript(configDir, folders[index % REPOSITORIES]).write(SESSION_BYTES);
    const session = commitLines(configDir, folders[0]);
    console.log("| On 2,000 sessions and 3 GB | |\n|---|---|");
    for (const start of ["No index", "With the index"])
      execFileSync(process.execPath, [process.argv[1], start, configDir, folders[0], session], { stdio: "inherit" });
    const options = { cwd: folders[0], env: { PATH: process.env.PATH, HOME: home } };
    for (const args of ["why limits.ts:1", "why limits.ts:2", "search burst", "search burst --all"]) {
      const run = () => execFileSync(process.execPath, [resolve("dist/cli.js"), ...args.split(" ")], options);
      row(`\`waypoint ${args}\`, with the index`, await medianOf(run));
    }
  } finally {
    scratch.remove();
  }
}

void (process.argv.length > 2 ? window(...process.argv.slice(2)) : main());
