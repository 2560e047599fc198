// The plans that `waypoint.plans.include` names. VS Code matches the globs, so they mean what they do elsewhere in it.
import * as vscode from "vscode";
import { setting } from "../settings";

function globs(): { wanted: string[]; unwanted: string[] } {
  const all = setting<string[]>("waypoint.plans.include");
  return {
    wanted: all.filter((glob) => !glob.startsWith("!")),
    unwanted: all.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)),
  };
}

export function isRepositoryPlan(document: vscode.TextDocument): boolean {
  const folder = vscode.workspace.getWorkspaceFolder(document.uri);
  if (folder === undefined) return false;
  const matches = (glob: string): boolean =>
    vscode.languages.match({ pattern: new vscode.RelativePattern(folder, glob) }, document) > 0;
  const { wanted, unwanted } = globs();
  return wanted.some(matches) && !unwanted.some(matches);
}

async function pathsMatching(patterns: readonly string[]): Promise<string[]> {
  const found = await Promise.all(patterns.map((glob) => vscode.workspace.findFiles(glob, "**/node_modules/**")));
  return found.flat().map(({ fsPath }) => fsPath);
}

export async function findRepositoryPlans(): Promise<string[]> {
  const { wanted, unwanted } = globs();
  const [found, excluded] = await Promise.all([pathsMatching(wanted), pathsMatching(unwanted)]);
  return found.filter((path) => !excluded.includes(path));
}
