// Bundles one benchmark of this folder, and runs it with the remaining arguments.
import { spawnSync } from "node:child_process";
import { build } from "esbuild";
import { NODE_BUNDLE } from "../../build/node.mjs";
import { installTools } from "../e2e/tools.mjs";

const [name, ...args] = process.argv.slice(2);
const outfile = `.cache/bench/${name}.js`;
if (name === "history") installTools();
await build({ ...NODE_BUNDLE, entryPoints: [`test/bench/${name}.ts`], outfile });
process.exitCode = spawnSync(process.execPath, [outfile, ...args], { stdio: "inherit" }).status ?? 1;
