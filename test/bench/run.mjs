// Bundles one benchmark of this folder, and runs it with the remaining arguments.
import { spawnSync } from "node:child_process";
import { buildSync } from "esbuild";
import { installTools } from "../e2e/tools.mjs";

const [name, ...args] = process.argv.slice(2);
const outfile = `.cache/bench/${name}.js`;
if (name === "history") installTools();
buildSync({ entryPoints: [`test/bench/${name}.ts`], outfile, bundle: true, platform: "node", logLevel: "warning" });
process.exitCode = spawnSync(process.execPath, [outfile, ...args], { stdio: "inherit" }).status ?? 1;
