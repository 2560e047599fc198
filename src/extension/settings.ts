import * as vscode from "vscode";
import type { contributes } from "../../package.json";
import { chooseConfigDir, withOtherConfigDirs } from "../agents/claude/configDir";
import { allowedHosts } from "../forges/hosts";
import { readOptions } from "../store/options";
import { ignore } from "../system/errors";
import type { Scope } from "../tracker/scan/scope";

export type SettingName = keyof typeof contributes.configuration.properties;

/** The manifest gives each setting a default. */
export const setting = <T>(name: SettingName): T => vscode.workspace.getConfiguration().get<T>(name) as T;

/** In a remote window, the User tab hides the settings of a machine. */
export const openSetting = (query: string): Thenable<unknown> =>
  vscode.commands.executeCommand(
    vscode.env.remoteName ? "workbench.action.openRemoteSettings" : "workbench.action.openSettings",
    { query },
  );

/** A hand-written value such as "false" is no opt-in. */
export const isAnsweringOn = (): boolean => setting("waypoint.answers.enabled") === true;

export const forgeHosts = (): ReturnType<typeof allowedHosts> => allowedHosts(setting("waypoint.hosts"));

export function onSettingsChange(sections: readonly string[], listener: () => void): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration((change) => {
    if (sections.some((section) => change.affectsConfiguration(section))) listener();
  });
}

/** Only the user's own value counts, so that a repository cannot choose where Waypoint reads and writes. */
function claudeCodeConfigDir(): string | undefined {
  const variables = vscode.workspace.getConfiguration("claudeCode").inspect("environmentVariables")?.globalValue;
  const value: unknown =
    Array.isArray(variables) && variables.find((entry) => entry?.name === "CLAUDE_CONFIG_DIR")?.value;
  return typeof value === "string" ? value : undefined;
}

export const configDir = (): string =>
  chooseConfigDir(setting("waypoint.configDir"), process.env.CLAUDE_CONFIG_DIR, claudeCodeConfigDir());

const otherConfigDirs = (): string[] =>
  [setting<unknown>("waypoint.otherConfigDirs")]
    .flat()
    .filter((path): path is string => typeof path === "string" && path.trim() !== "");

export const workspaceFolders = (): string[] =>
  (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === "file").map(({ uri }) => uri.fsPath);

export const currentScope = (): Scope => ({
  configDirs: withOtherConfigDirs(configDir(), otherConfigDirs()),
  folders: workspaceFolders(),
  elsewhere: setting("waypoint.otherFolders"),
  recentDays: setting("waypoint.recentDays"),
  keepFinishedDays: setting("waypoint.plans.keepFinishedDays"),
  trusted: vscode.workspace.isTrusted,
});

export const onScopeChange = (listener: () => void): vscode.Disposable =>
  vscode.Disposable.from(
    onSettingsChange(
      [
        "waypoint.configDir",
        "waypoint.otherConfigDirs",
        "waypoint.otherFolders",
        "waypoint.recentDays",
        "waypoint.plans.keepFinishedDays",
        "claudeCode.environmentVariables",
      ],
      listener,
    ),
    vscode.workspace.onDidChangeWorkspaceFolders(listener),
    vscode.workspace.onDidGrantWorkspaceTrust(listener),
  );

/** The limit comes from options.json. Its faults are left to the companion, since here they would repeat at every key. */
export const sizeLimit = (): number => readOptions(configDir(), ignore).sizeLimit;
