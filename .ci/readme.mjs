// Runs each npm command in the README's code blocks, in order and as written, so that none can break unnoticed.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** The demo stays up until it is interrupted. */
const DEMO_END = "That was the last scene.";
const LONGEST_COMMAND_MS = 600_000;

const prefix = mkdtempSync(join(tmpdir(), "waypoint-global-"));
process.once("exit", () => rmSync(prefix, { recursive: true, force: true }));

async function run(command) {
  console.log(`\n$ ${command}`);
  const env = { ...process.env, npm_config_prefix: prefix };
  const child = spawn(command, { shell: true, detached: true, env, stdio: ["ignore", "pipe", "inherit"] });
  const stop = () => process.kill(-child.pid, "SIGTERM");
  const timeout = setTimeout(stop, LONGEST_COMMAND_MS);
  let output = "";
  child.stdout.pipe(process.stdout);
  child.stdout.on("data", (chunk) => {
    const hadEnded = output.includes(DEMO_END);
    output += chunk;
    if (!hadEnded && output.includes(DEMO_END)) stop();
  });
  const [code] = await once(child, "close");
  clearTimeout(timeout);
  if (command === "npm start" ? !output.includes(DEMO_END) : code !== 0) throw new Error(`"${command}" failed.`);
}

const commands = [...readFileSync("README.md", "utf8").matchAll(/^npm [^#\n]+/gm)].map(([line]) => line.trim());
for (const needed of ["npm ci", "npm start", "npm test"])
  if (!commands.includes(needed)) throw new Error(`The README does not give "${needed}".`);
for (const command of commands) await run(command);
execFileSync(join(prefix, "bin/waypoint"), ["--version"], { stdio: "inherit" });
