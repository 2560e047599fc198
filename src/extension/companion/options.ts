import { existsSync } from "node:fs";
import { hostname } from "node:os";
import * as vscode from "vscode";
import { type Settings, syncSettings } from "../../store/options";
import { mistakeIn } from "../../system/configDirMistake";
import { attempt } from "../commands";
import { watch } from "../model/effects";
import type { Model } from "../model/model";
import { configDir, onScopeChange, onSettingsChange, type SettingName } from "../settings";

/** Each option's setting. */
const SETTINGS = new Map<string, SettingName>([
  ["sizeLimit", "waypoint.plans.sizeLimit"],
  ["teachShape", "waypoint.companion.teachShape"],
  ["guidelines", "waypoint.companion.guidelines"],
  ["guidelinesFile", "waypoint.companion.guidelinesFile"],
  ["delegationModels", "waypoint.companion.delegationModels"],
  ["delegationFile", "waypoint.companion.delegationFile"],
  ["gate.unchanged", "waypoint.companion.gate.unchanged"],
  ["gate.appended", "waypoint.companion.gate.appended"],
  ["gate.oversize", "waypoint.companion.gate.oversize"],
]);

/** Gives what the user has set, since a default must not replace a value in the file, and a repository has no say. */
function chosenSettings(): Settings {
  // All settings are inspected at once, since each inspection takes the editor milliseconds.
  const own = { waypoint: vscode.workspace.getConfiguration().inspect("waypoint")?.globalValue };
  const valueAt = (setting: string): unknown =>
    setting.split(".").reduce<unknown>((group, key) => (group as Settings | undefined)?.[key], own);
  const values = [...SETTINGS].map(([option, setting]) => [option, valueAt(setting)]);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

/** Keeps options.json in step with the settings. They wait while there is no config dir to hold the file. */
export function registerOptions(model: Model, state: vscode.Memento): vscode.Disposable {
  let isWaiting = false;
  const sync = (): Promise<void> =>
    attempt(() => {
      isWaiting = !existsSync(configDir()) || mistakeIn(configDir()) !== null;
      if (isWaiting) return;
      // One editor's state serves every remote machine that it connects to.
      const key = `syncedSettings ${hostname()} ${configDir()}`;
      const now = chosenSettings();
      syncSettings(configDir(), state.get(key, {}), now);
      return state.update(key, now);
    });
  void sync();
  return vscode.Disposable.from(
    onSettingsChange([...SETTINGS.values()], sync),
    onScopeChange(sync),
    watch(
      () => model.focus,
      () => isWaiting && sync(),
    ),
  );
}
