import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

const here = import.meta.dirname;
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

const onPath = (...programs) =>
  programs
    .flatMap((program) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, program)))
    .find((path) => existsSync(path));

/** Installs this folder's package, unless every tool is already there in its pinned version. */
export function installTools() {
  const current = Object.entries(readJson(join(here, "package.json")).devDependencies).every(([name, version]) => {
    const manifest = join(here, "node_modules", name, "package.json");
    return existsSync(manifest) && readJson(manifest).version === version.replace(/^npm:.+@/, "");
  });
  if (!current) execFileSync("npm", ["ci"], { cwd: here, stdio: "inherit" });
}

/** The conda prefix that holds code-server. */
export function findCodeServer() {
  const { WAYPOINT_CODE_SERVER: chosen, WAYPOINT_CODE_SERVER_VERSION: version = "4.114.0" } = process.env;
  const prefix = chosen ? resolve(chosen) : resolve(here, "../../.cache", `code-server-${version}`);
  if (existsSync(join(prefix, "share/code-server"))) return prefix;

  const create = ["create", "-y", "-p", prefix, "-c", "conda-forge", `code-server=${version}`];
  if (chosen || !onPath("micromamba")) {
    throw new Error(`There is no code-server in ${prefix}. Install it with:\n  micromamba ${create.join(" ")}`);
  }
  execFileSync("micromamba", create, { stdio: "inherit" });
  return prefix;
}

export function findChromium() {
  const path = process.env.WAYPOINT_CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
  if (path && existsSync(path)) return resolve(path);
  throw new Error("Chromium was not found. Set WAYPOINT_CHROMIUM, or install it with:\n  apt-get install chromium");
}
