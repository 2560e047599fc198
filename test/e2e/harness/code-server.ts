import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Home } from "./home";
import { run } from "./run";

const QUIET_EDITOR = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.enableExperiments": false,
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "breadcrumbs.enabled": false,
  "editor.minimap.enabled": false,
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "remote.autoForwardPorts": false,
  // Otherwise the extension host reads all of /proc every two seconds.
  "remote.autoForwardPortsSource": "output",
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  // Opening JavaScript would ask npm for typings.
  "typescript.disableAutomaticTypeAcquisition": true,
  // Without the GPU the terminal draws its text in the DOM, where a test can read it.
  "terminal.integrated.gpuAcceleration": "off",
  "terminal.integrated.localEchoEnabled": "off",
};

const SERVE = [
  "--auth=none",
  "--disable-telemetry",
  "--disable-update-check",
  "--disable-workspace-trust",
  "--disable-getting-started-override",
  "--disable-proxy",
];

// bin/code-server would take any node from the PATH.
const NODE = join(run.codeServer, "bin/node");
const ENTRY = join(run.codeServer, "share/code-server/out/node/entry.js");

export class CodeServer {
  readonly logs: string;
  private readonly command: string[];
  private readonly env: NodeJS.ProcessEnv;
  private process: ChildProcess | null = null;
  /** Kept over a restart: the browser stores the window's state by origin. */
  private port = "0";

  constructor(
    private readonly home: Home,
    machineSettings: object,
  ) {
    const data = join(home.path, ".editor");
    this.logs = join(data, "logs");
    this.command = [ENTRY, "--user-data-dir", data, "--extensions-dir", join(data, "extensions")];
    this.env = { ...home.environment, TMPDIR: home.path, EXTENSIONS_GALLERY: "{}" };
    home.write(".editor/User/settings.json", JSON.stringify(QUIET_EDITOR));
    home.write(".editor/Machine/settings.json", JSON.stringify(machineSettings));
  }

  async install(vsix: string): Promise<void> {
    await promisify(execFile)(NODE, [...this.command, "--install-extension", vsix], { env: this.env });
  }

  /** Resolves to the address of a window on the workspace, in which Waypoint logs at trace level. */
  async start(): Promise<string> {
    const server = spawn(NODE, [...this.command, ...SERVE, `--bind-addr=127.0.0.1:${this.port}`], {
      env: this.env,
      cwd: this.home.path,
      detached: true,
    });
    this.process = server;
    process.once("exit", this.kill);
    this.port = await new Promise((resolve, reject) => {
      let output = "";
      for (const stream of [server.stdout, server.stderr]) {
        stream.on("data", (chunk) => {
          output += chunk;
          const port = /listening on http:\/\/127\.0\.0\.1:(\d+)\//.exec(output)?.[1];
          if (port) resolve(port);
        });
      }
      server.once("error", reject);
      server.once("exit", () => reject(new Error(`code-server ended before it listened:\n${output}`)));
    });
    const payload = encodeURIComponent(JSON.stringify([["logLevel", "waypoint.waypoint:trace"]]));
    return `http://127.0.0.1:${this.port}/?folder=${encodeURIComponent(this.home.workspace)}&payload=${payload}`;
  }

  async stop(): Promise<void> {
    process.off("exit", this.kill);
    if (this.process && this.kill()) await once(this.process, "exit");
  }

  /** Ends the whole process group. Its terminals hang up with it, which ends their sessions. */
  private readonly kill = (): boolean => {
    const server = this.process;
    if (!server?.pid || server.exitCode !== null || server.signalCode !== null) return false;
    return process.kill(-server.pid, "SIGKILL");
  };
}
