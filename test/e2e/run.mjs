import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, relative, resolve } from "node:path";
import { findChromium, findCodeServer, installTools } from "./tools.mjs";

const here = import.meta.dirname;
const root = resolve(here, "../..");
const NOT_SOURCE = new Set([".cache", ".git", "dist", "node_modules", "test", "test-results"]);

/** Packages a copy of the tree, so that runs at the same time share no dist/ and no .vsix. */
function packageExtension(folder) {
  cpSync(root, folder, { recursive: true, filter: (path) => !NOT_SOURCE.has(relative(root, path)) });
  symlinkSync(join(root, "node_modules"), join(folder, "node_modules"));
  execFileSync("npm", ["run", "--silent", "package"], { cwd: folder, stdio: ["ignore", "ignore", "inherit"] });
  return join(folder, "waypoint.vsix");
}

async function runPlaywright(variables) {
  const cli = join(here, "node_modules/@playwright/test/cli.js");
  const playwright = spawn(process.execPath, [cli, "test", "--config", here, ...process.argv.slice(2)], {
    env: { ...process.env, ...variables },
    stdio: "inherit",
  });
  // SIGINT is the one signal on which Playwright tears its fixtures down, and they end the editor.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => playwright.kill("SIGINT"));
  const [code] = await once(playwright, "exit");
  return code ?? 1;
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "waypoint-")));
try {
  installTools();
  const { WAYPOINT_VSIX: vsix } = process.env;
  const built = packageExtension(join(scratch, "package"));
  process.exitCode = await runPlaywright({
    WAYPOINT_CODE_SERVER: findCodeServer(),
    WAYPOINT_CHROMIUM: findChromium(),
    WAYPOINT_VSIX: vsix ? resolve(vsix) : built,
    WAYPOINT_SCRATCH: scratch,
    WAYPOINT_RESULTS: join(root, "test-results", basename(scratch)),
  });
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
