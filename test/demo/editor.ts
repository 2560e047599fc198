import { spawn } from "node:child_process";
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { put, type ScratchHome } from "../support/configDir";
import type { LoopbackForge } from "../support/forges";

/** Time for a window to open before the story starts, and for a `code` that cannot open one to fail. */
const HEAD_START_MS = 8000;

/** Opens a VS Code with the extension at `root` and with user data of its own. Null if there is none to open. */
export async function openEditor(
  root: string,
  scratch: ScratchHome,
  forge: LoopbackForge,
): Promise<{ closed: Promise<unknown> } | null> {
  // In a remote terminal, `code` passes its arguments to the user's own window and loads no extension.
  if (process.env.VSCODE_IPC_HOOK_CLI || process.env.WSL_DISTRO_NAME) return null;

  const userData = join(scratch.home, "editor");
  const settings = {
    "waypoint.configDir": scratch.configDir,
    "waypoint.hosts": [forge.host],
    "workbench.startupEditor": "none",
    "telemetry.telemetryLevel": "off",
    "update.mode": "none",
  };
  put(join(userData, "User/settings.json"), JSON.stringify(settings));

  // The extension asks gh for a token, and must not reach the user's own.
  const tools = join(scratch.home, "bin");
  chmodSync(put(join(tools, "gh"), `#!/bin/sh\necho ${forge.token}\n`), 0o755);

  const args = [
    `--extensionDevelopmentPath=${root}`,
    `--user-data-dir=${userData}`,
    `--extensions-dir=${join(scratch.home, "extensions")}`,
    "--disable-workspace-trust",
    "--use-inmemory-secretstorage",
    "--wait",
    scratch.workspace,
  ];
  // On Windows `code` is a batch file, which only a shell can start.
  const shell = process.platform === "win32";
  const code = spawn("code", shell ? args.map((arg) => `"${arg}"`) : args, {
    shell,
    stdio: "ignore",
    env: { ...process.env, PATH: `${tools}${delimiter}${process.env.PATH}` },
  });
  process.once("exit", () => code.kill());
  const closed = new Promise((resolve) => code.once("exit", resolve).once("error", resolve));
  return Promise.race([closed.then(() => null), setTimeout(HEAD_START_MS, { closed })]);
}
