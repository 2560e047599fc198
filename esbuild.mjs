import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import * as esbuild from "esbuild";
import { NODE_BUNDLE } from "./build/node.mjs";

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
// Octokit looks for a browser's `navigator` as it loads, and VS Code logs an error for an extension that touches it.
const node = { ...common, ...NODE_BUNDLE, define: { ...common.define, navigator: "undefined" } };

function writeManifest(folder, name, manifest) {
  mkdirSync(`${folder}/.claude-plugin`, { recursive: true });
  writeFileSync(`${folder}/.claude-plugin/${name}`, `${JSON.stringify(manifest, null, 2)}\n`);
}

/** Lays out the plugin around each of its bundles, and makes dist/ a marketplace that lists the one without answering. */
function layOutCompanion() {
  const { version, license } = JSON.parse(readFileSync("package.json", "utf8"));
  const author = { name: "Waypoint" };
  const description =
    "Keeps Claude Code's plans well shaped and current, and lets the agent say what it needs from you.";
  const plugin = { name: "waypoint", version, description, author, license };
  for (const folder of ["dist/companion", "dist/companion-answering"]) {
    cpSync("src/companion/plugin", folder, { recursive: true });
    cpSync("LICENSE", `${folder}/LICENSE`);
    writeManifest(folder, "plugin.json", plugin);
  }
  writeManifest("dist", "marketplace.json", {
    name: "waypoint",
    description: "The companion of the Waypoint extension.",
    owner: author,
    plugins: [{ ...plugin, source: "./companion" }],
  });
}

const bundles = [
  {
    ...node,
    entryPoints: { extension: "src/extension/main.ts", worker: "src/tracker/worker.ts" },
    external: ["vscode"],
  },
  { ...node, entryPoints: { cli: "src/cli/main.ts" }, banner: { js: "#!/usr/bin/env node" } },
  { ...common, entryPoints: { webview: "webview/main.tsx" }, format: "iife", loader: { ".ttf": "file" } },
  // A mod has neither Node nor a DOM.
  {
    ...common,
    entryPoints: {
      "companion/hooks/register": "src/companion/register.ts",
      "companion-answering/hooks/register": "src/companion/answers/register.ts",
    },
    platform: "neutral",
    format: "esm",
    conditions: ["worker"],
    mainFields: ["module", "main"],
    sourcemap: false,
  },
];
if (flags.demo) bundles.push({ ...node, entryPoints: ["test/demo/main.ts"], outdir: ".cache/demo" });

// What an earlier build left, such as its source maps, would go into the packages.
rmSync("dist", { recursive: true, force: true });
layOutCompanion();
await Promise.all(
  bundles.map(async (options) => (flags.watch ? (await esbuild.context(options)).watch() : esbuild.build(options))),
);
