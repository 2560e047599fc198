// How long it takes to trace a line or a file, on 2,000 sessions of 17 repositories.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Tracer } from "../../src/tracker/history/why";
import { Scanner } from "../../src/tracker/scan/scanner";
import { ScratchHome, ScratchSession, scopeOf } from "../support/configDir";
import * as t from "../support/transcript";
import { repository, Transcript } from "./generator";
import { scaled } from "./scale";

const SESSIONS = scaled(2000);
const SESSION_BYTES = 1.5e6;
const REPOSITORIES = 17;
const ROUNDS = 11;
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
  return { path, session: session.id };
}

async function main() {
  const home = new ScratchHome();
  try {
    const folders = Array.from({ length: REPOSITORIES }, (_, index) => repository(join(home.home, `project-${index}`)));
    for (let index = 0; index < SESSIONS; index++)
      new Transcript(home.configDir, folders[index % REPOSITORIES]).write(SESSION_BYTES);
    const { path, session } = commitLines(home.configDir, folders[0]);
    const text = readFileSync(path, "utf8");
    const open = () => new Tracer(new Scanner({ ...scopeOf(home), folders: [folders[0]] }, Date.now), true);

    async function timeOf(tracer, line, expected) {
      const [start, usage] = [performance.now(), process.cpuUsage()];
      const { origins } = await tracer.why({ path, line });
      if (origins[0]?.session !== expected) throw new Error(`Line ${line?.number} was traced to the wrong session.`);
      const { user, system } = process.cpuUsage(usage);
      return [performance.now() - start, (user + system) / 1000];
    }
    const row = (what, times) =>
      console.log(`| ${what} | ${times.map((time) => `${time.toFixed(0)} ms`).join(" | ")} |`);
    console.log(`| Why, on ${SESSIONS} sessions | Time | Processor time, without git's |\n|---|---|---|`);
    row("A person's line, no index", await timeOf(open(), { number: 2, text }, undefined));
    const tracer = open();
    row("The same, first in a window, with the index", await timeOf(tracer, { number: 2, text }, undefined));
    for (const [what, line, expected] of [
      ["A person's line", { number: 2, text }, undefined],
      ["A session's line", { number: 1, text }, session],
      ["A file", null, session],
    ]) {
      const times = [];
      while (times.length < ROUNDS) times.push(await timeOf(tracer, line, expected));
      row(`${what}, median`, times.sort(([a], [b]) => a - b)[ROUNDS >> 1]);
    }
  } finally {
    home.remove();
  }
}

void main();
