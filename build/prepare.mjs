// Builds dist/ when npm packs the project or installs it from git.
import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const { npm_execpath: npm, npm_config_global_prefix: prefix = "", _PACOTE_NO_PREPARE_: isGitInstall } = process.env;
// `npm pack --json` keeps the standard output for itself.
const node = (...args) => execFileSync(process.execPath, args, { stdio: ["ignore", 2, 2] });

// `npm install -g <git URL>` passes `-g` on to the install inside its temporary clone. That one then fetches no build
// tools, and links the clone into the place where the package is about to be unpacked.
if (!existsSync("node_modules/esbuild")) node(npm, "ci", "--global=false", "--include=dev", "--ignore-scripts");
const place = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", "waypoint");
if (
  isGitInstall &&
  existsSync(place) &&
  lstatSync(place).isSymbolicLink() &&
  realpathSync(place) === realpathSync(".")
) {
  unlinkSync(place);
  mkdirSync(place);
}

node("esbuild.mjs", "--minify");
