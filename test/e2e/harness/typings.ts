import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { type Home, shellQuote } from "./home";
import { run } from "./run";

const ROOT = join(__dirname, "../../..");

/** Claude Code writes its engine's typings beside a mod that it loads by `--plugin-dir`, and only in a terminal. */
async function fetchTypings(home: Home): Promise<string> {
  const plugin = join(home.path, "plugin");
  const types = join(plugin, ".claude-plugin/types");
  cpSync(join(run.dist, "companion"), plugin, { recursive: true });
  const terminal = spawn("script", ["-qc", `exec claude --plugin-dir ${shellQuote(plugin)}`, "/dev/null"], {
    cwd: home.workspace,
    env: home.environment,
    stdio: ["pipe", "ignore", "ignore"],
  });
  const closed = once(terminal, "close");
  const written = ["claude-code/index.d.ts", "claude-code-tools/index.d.ts", "tsconfig.json"];
  try {
    await expect.poll(() => written.filter((file) => existsSync(join(types, file)))).toEqual(written);
  } finally {
    terminal.kill();
    await closed;
  }
  return types;
}

/** Type-checks the companion in the engine's environment, which has no Node. */
export async function typeCheckCompanion(home: Home): Promise<{ status: number | null; stdout: string }> {
  const project = {
    extends: join(ROOT, "tsconfig.json"),
    compilerOptions: { typeRoots: [await fetchTypings(home)], types: ["claude-code", "claude-code-tools"] },
    include: [],
    files: [join(ROOT, "src/companion/answers/register.ts"), join(ROOT, "src/build.d.ts")],
  };
  home.write("tsconfig.json", JSON.stringify(project));
  const { status, stdout } = spawnSync(join(ROOT, "node_modules/.bin/tsc"), ["-p", home.path], { encoding: "utf8" });
  return { status, stdout };
}
