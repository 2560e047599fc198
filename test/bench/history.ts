// The command line on generated histories, beside Anthropic's reader and a bare read of the same bytes.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { repository, Transcript, writeHistory } from "./generator";

const MB = 1e6;
const scratch = mkdtempSync(join(tmpdir(), "waypoint-bench-"));
const peak = join(scratch, "peak.cjs");
writeFileSync(
  peak,
  `if (require("worker_threads").isMainThread) process.on("exit", () => require("fs").writeSync(3, String(process.resourceUsage().maxRSS)));`,
);

const ROUNDS = 7;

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

function waypoint(home, sessions) {
  const args = [resolve("dist/cli.js"), "status", "--all", "--offline", "--json"];
  rmSync(join(home, ".claude/waypoint"), { recursive: true, force: true });
  const [cold, warm] = [timed(home, args), timed(home, args)];
  const status = JSON.parse(cold.text);
  if (status.sessions.length !== sessions || status.problems.length > 0 || warm.text !== cold.text)
    throw new Error(`The answer is wrong: ${status.sessions.length} of ${sessions} sessions. ${status.problems}`);
  return { cold, warm, plans: status.plans.length };
}

function usualHistory() {
  const home = join(scratch, "usual");
  const { sessions, bytes, mix } = writeHistory(home, 300 * MB);
  const other = (reader) => timed(home, [resolve("test/e2e/bench/reader.mjs"), reader]);
  // In turns, so that a slow minute of the machine's falls on all alike.
  const rounds = Array.from({ length: ROUNDS }, () => ({
    sdk: other("sdk"),
    ...waypoint(home, sessions),
    bare: other("bare"),
    parsed: other("parse"),
  }));
  const [sdk, cold, warm, bare, parsed] = ["sdk", "cold", "warm", "bare", "parsed"].map((name) =>
    typical(rounds.map((round) => round[name])),
  );
  const [{ plans }] = rounds;
  const share = ({ seconds }) => `${(seconds / sdk.seconds).toFixed(2)} of Anthropic's`;
  const eachRound = (name) => rounds.map((round) => (round[name].seconds / round.sdk.seconds).toFixed(2)).join(", ");
  const shares = Object.entries(mix).map(([kind, size]) => `${kind} ${((100 * size) / bytes).toFixed(0)}%`);
  console.log(`300 MB is ${sessions} sessions with ${plans} plans: ${shares.join(", ")}\n`);
  console.log("| What | Time | Memory | |\n|---|---|---|---|");
  row("300 MB: Anthropic's reader", sdk, sdk.text.trim());
  row("300 MB: a bare read", bare, share(bare));
  row("300 MB: `JSON.parse` of every line", parsed, share(parsed));
  row("300 MB: no cache", cold, `${share(cold)}; by round ${eachRound("cold")}`);
  row("300 MB: with the cache", warm, `${share(warm)}; by round ${eachRound("warm")}`);
  return cold.seconds / bytes;
}

function largeHistory(name, write, secondsPerByte?) {
  const home = join(scratch, name);
  const { sessions, bytes } = write(home);
  const { cold, warm } = waypoint(home, sessions);
  const growth = secondsPerByte && `${(cold.seconds / bytes / secondsPerByte).toFixed(2)} of that time for each byte`;
  row(`${name}: no cache`, cold, growth);
  row(`${name}: with the cache`, warm);
  rmSync(home, { recursive: true });
  return cold.seconds / bytes;
}

const oneTranscript = (size) => (home) => {
  const { bytes } = new Transcript(join(home, ".claude"), repository(join(home, "shop"))).write(size, [1, 0.04]);
  return { sessions: 1, bytes };
};

try {
  execFileSync(process.execPath, ["esbuild.mjs", "--minify"]);
  console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`);
  const secondsPerByte = usualHistory();
  largeHistory("3 GB", (home) => writeHistory(home, 3000 * MB), secondsPerByte);
  const inOneTranscript = largeHistory("One 100 MB transcript", oneTranscript(100 * MB));
  largeHistory("One 1 GB transcript", oneTranscript(1000 * MB), inOneTranscript);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
