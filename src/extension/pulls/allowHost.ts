import * as vscode from "vscode";
import { parsePullUrl } from "../../core/pulls/reference";

const ALLOW = "Allow";

/** Adds a pull request's host to the user's settings. An agent wrote its name, so the user sees it and confirms. */
export async function allowHost(url: string): Promise<void> {
  const pull = parsePullUrl(url);
  if (pull === null) return;
  const { protocol, origin } = new URL(pull.url);
  const plain = protocol === "http:";
  const detail = `Waypoint will ask it about pull requests, with your token for that host${plain ? ", unencrypted" : ""}.`;
  if ((await vscode.window.showWarningMessage(`Allow ${pull.host}?`, { modal: true, detail }, ALLOW)) !== ALLOW) return;
  const settings = vscode.workspace.getConfiguration("waypoint");
  const hosts = [...settings.get<unknown[]>("hosts", []), { host: plain ? origin : pull.host, kind: pull.forge }];
  await settings.update("hosts", hosts, vscode.ConfigurationTarget.Global);
}
