// The command line on generated histories, beside Anthropic's reader.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { put, ScratchSession } from "../support/configDir";
import * as t from "../support/transcript";
import { repository, writeHistory } from "./generator";
import { scaled } from "./scale";

const MB = 1e6;
const scratch = mkdtempSync(join(tmpdir(), "waypoint-bench-"));
const peak = join(scratch, "peak.cjs");
writeFileSync(
  peak,
  `if (require("worker_threads").isMainThread) process.on("exit", () => require("fs").writeSync(3, String(process.resourceUsage().maxRSS)));`,
);

const ROUNDS = scaled(5);

function timed(home, args) {
  const env = { PATH: process.env.PATH, HOME: home };
  const options = { env, stdio: ["ignore", "pipe", "inherit", "pipe"], maxBuffer: 2 ** 30 };
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, ["--require", peak, ...args], options);
  if (status !== 0) throw new Error(`${args.join(" ")} failed`);
  return { seconds: (performance.now() - start) / 1000, memory: (Number(output[3]) * 1024) / MB, text: `${output[1]}` };
}

/** The run with the median time, and the highest peak of memory. */
const typical = (runs) => ({
  ...runs.toSorted((a, b) => a.seconds - b.seconds)[runs.length >> 1],
  memory: Math.max(...runs.map(({ memory }) => memory)),
});

const row = (what, { seconds, memory }, note = "") =>
  console.log(`| ${what} | ${seconds.toFixed(2)} s | ${memory.toFixed(0)} MB | ${note} |`);

const ratio = (one, other) => (one.seconds / other.seconds).toFixed(2);

function waypoint(home, command, { cached = false } = {}) {
  if (!cached) rmSync(join(home, ".claude/waypoint"), { recursive: true, force: true });
  return timed(home, [resolve("dist/cli.js"), command, "--all", "--offline", "--json"]);
}

function list({ home, sessions }) {
  const run = waypoint(home, "sessions");
  const listed = JSON.parse(run.text).groups.flatMap(({ entries }) => entries).length;
  if (listed !== sessions) throw new Error(`${listed} of ${sessions} sessions are listed.`);
  return run;
}

function status({ home, sessions }) {
  const [cold, warm] = [waypoint(home, "status"), waypoint(home, "status", { cached: true })];
  const answer = JSON.parse(cold.text);
  if (answer.sessions.length !== sessions || answer.problems.length > 0)
    throw new Error(`${answer.sessions.length} of ${sessions} sessions were read. ${JSON.stringify(answer.problems)}`);
  if (warm.text !== cold.text) throw new Error("The index changes the answer.");
  return { cold, warm };
}

function history(name, size, options?) {
  const home = join(scratch, name);
  return { home, ...writeHistory(home, scaled(size), options) };
}

/** The typical run of each kind. They take turns, so that a slow minute of the machine's falls on all alike. */
function inTurns(round) {
  const rounds = Array.from({ length: ROUNDS }, round);
  return Object.fromEntries(Object.keys(rounds[0]).map((name) => [name, typical(rounds.map((one) => one[name]))]));
}

function usualHistory() {
  const [usual, long] = [history("usual", 300 * MB), history("long", 300 * MB, { stretch: 5 })];
  const anthropic = (reader) => timed(usual.home, [resolve("test/e2e/bench/reader.mjs"), reader]);
  const { lister, listing, longer, reader, cold, warm } = inTurns(() => ({
    ...status(usual),
    reader: anthropic("read"),
    lister: anthropic("list"),
    listing: list(usual),
    longer: list(long),
  }));
  const shares = Object.entries(usual.mix).map(([kind, size]) => `${kind} ${((100 * size) / usual.bytes).toFixed(0)}%`);
  const plans = JSON.parse(cold.text).plans.length;
  console.log(
    `${(usual.bytes / MB).toFixed(0)} MB is ${usual.sessions} sessions with ${plans} plans: ${shares.join(", ")}\n`,
  );
  console.log("| What | Time | Memory | |\n|---|---|---|---|");
  row("300 MB: `listSessions`", lister);
  row("300 MB: `sessions --all`, no index", listing, `${ratio(listing, lister)} of Anthropic's`);
  row("The same, with five times the bytes in each session", longer, `${ratio(longer, listing)} of that`);
  row("300 MB: `getSessionMessages`", reader);
  row("300 MB: `status --all`, no index", cold, `${ratio(cold, reader)} of Anthropic's`);
  row("The same, with the index", warm, `${ratio(warm, reader)} of Anthropic's`);
  for (const { home } of [usual, long]) rmSync(home, { recursive: true });
}

function largeHistory() {
  const { cold, warm } = status(history("large", 3000 * MB));
  row("3 GB: `status --all`, no index", cold);
  row("The same, with the index", warm);
}

/** One session on a plan, which edits and runs the tests `count` times. */
function checks(count) {
  const home = join(scratch, `checks-${count}`);
  const session = new ScratchSession(join(home, ".claude"), repository(join(home, "shop")));
  const plan = "# Limiter\n\n### 1. Bucket\nEdit `a.ts`.\n\n## Verification\n\n1. Run `npm test`.\n";
  session.add(t.prompt("Plan"), t.approval(plan, put(join(home, ".claude/plans/plan.md"), plan)));
  for (let check = 0; check < count; check++)
    session.add(t.edit(join(session.cwd, "a.ts")), t.bash("npm test", "Tests  3 passed (3)"));
  return { home, sessions: 1 };
}

function manyChecks() {
  const [short, long] = [checks(scaled(600)), checks(scaled(6000))];
  const { few, many } = inTurns(() => ({ few: status(short).cold, many: status(long).cold }));
  row("600 checks: `status`, no index", few);
  row("6,000 checks", many, `${ratio(many, few)} of that`);
}

try {
  execFileSync(process.execPath, ["esbuild.mjs", "--minify"]);
  console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`);
  usualHistory();
  manyChecks();
  largeHistory();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
