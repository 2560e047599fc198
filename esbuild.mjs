import { parseArgs } from "node:util";
import * as esbuild from "esbuild";

const { values: flags } = parseArgs({
  options: { watch: { type: "boolean" }, minify: { type: "boolean" }, demo: { type: "boolean" } },
});

const common = {
  bundle: true,
  minify: flags.minify,
  sourcemap: !flags.minify,
  logLevel: "warning",
  outdir: "dist",
  loader: { ".md": "text" },
};
const node = { ...common, platform: "node", format: "cjs", target: "node20" };

const bundles = [
  {
    ...node,
    entryPoints: { extension: "src/extension/main.ts", worker: "src/tracker/worker.ts" },
    external: ["vscode"],
  },
  { ...node, entryPoints: { cli: "src/cli/main.ts" }, banner: { js: "#!/usr/bin/env node" } },
  { ...common, entryPoints: { webview: "webview/main.tsx" }, format: "iife", loader: { ".ttf": "file" } },
];
if (flags.demo) bundles.push({ ...node, entryPoints: ["test/demo/main.ts"], outdir: ".cache/demo" });

await Promise.all(
  bundles.map(async (options) => (flags.watch ? (await esbuild.context(options)).watch() : esbuild.build(options))),
);
