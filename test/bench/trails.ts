// What a window's idle time spends on the trails of a large history, and how fast they answer.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getHeapStatistics } from "node:v8";
import { Scanner } from "../../src/tracker/scan/scanner";
import { scopeOf } from "../support/configDir";
import { writeHistory } from "./generator";
import { scaled } from "./scale";

const MB = 1e6;
const SLICE_MS = 50;

function timed(what, work) {
  const start = performance.now();
  const note = work();
  console.log(`| ${what} | ${(performance.now() - start).toFixed(0)} ms | ${note} |`);
}

function readAll(trails) {
  let longest = 0;
  for (let isDone = false; !isDone; ) {
    const start = performance.now();
    isDone = trails.readOn(() => performance.now() - start > SLICE_MS);
    longest = Math.max(longest, performance.now() - start);
  }
  return `longest slice ${longest.toFixed(0)} ms`;
}

function measure(home, start) {
  const scope = scopeOf({ configDir: join(home, ".claude"), workspace: join(home, "empty") });
  const scanner = new Scanner(scope, Date.now);
  const { trails } = scanner;
  scanner.scan();
  timed(`All trails, ${start}`, () => readAll(trails));
  scanner.lookEverywhere();
  timed("A look at rest", () => readAll(trails));
  timed("The list", () => `${trails.list().length} sessions`);
  const { session } = trails.list().at(-1);
  timed("One trail", () => `${trails.of(session).turns.length} turns`);
  gc();
  const [peak, kept] = [process.resourceUsage().maxRSS * 1024, getHeapStatistics().used_heap_size];
  console.log(`| Memory | | ${(peak / MB).toFixed(0)} MB at the peak, ${(kept / MB).toFixed(0)} MB of heap kept |`);
}

if (process.argv.length > 2) measure(...process.argv.slice(2));
else {
  const home = mkdtempSync(join(tmpdir(), "waypoint-bench-"));
  const { bytes } = writeHistory(home, scaled(3000 * MB));
  console.log(`| ${(bytes / MB).toFixed(0)} MB | Time | |\n|---|---|---|`);
  for (const start of ["no index", "with the index"])
    spawnSync(process.execPath, ["--expose-gc", process.argv[1], home, start], { stdio: "inherit" });
  rmSync(home, { recursive: true });
}
