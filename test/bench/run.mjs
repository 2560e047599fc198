// Bundles one benchmark of this folder, and runs it with the remaining arguments.
import { spawnSync } from "node:child_process";
import { build } from "esbuild";
import { assembly } from "../../build/assembly.mjs";
import { installTools } from "../e2e/tools.mjs";

const [name, ...args] = process.argv.slice(2);
const outfile = `.cache/bench/${name}.js`;
if (name === "history") installTools();
await build({
  entryPoints: [`test/bench/${name}.ts`],
  outfile,
  bundle: true,
  platform: "node",
  plugins: [assembly],
  logLevel: "warning",
});
process.exitCode = spawnSync(process.execPath, [outfile, ...args], { stdio: "inherit" }).status ?? 1;
