import { execFile } from "node:child_process";
import path from "node:path";
import { build } from "esbuild";
import { NODE_BUNDLE } from "../../build/node.mjs";

const ROOT = path.join(import.meta.dirname, "../..");
const CLI = path.join(ROOT, ".cache", "test-cli", "cli.js");

/** Vitest's global set-up: bundles the command line once for all tests. */
export async function setup() {
  await build({
    ...NODE_BUNDLE,
    entryPoints: [path.join(ROOT, "src/cli/main.ts")],
    outfile: CLI,
  });
}

/** Runs the command line in a scratch home's workspace, with nothing of this machine's environment but the PATH. */
export function startWaypoint(home, args, env = {}, onEnd?) {
  const options = {
    cwd: home.workspace,
    env: { PATH: process.env.PATH, HOME: home.home, USERPROFILE: home.home, ...env },
  };
  return execFile(process.execPath, [CLI, ...args], options, onEnd);
}

export const waypoint = (home, args, env = {}) =>
  new Promise((resolve) => {
    startWaypoint(home, args, env, (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }));
  });
