import { parseArgs } from "node:util";
import {
  bundledVersion,
  CompanionError,
  companionFolder,
  foreignNotice,
  installationIn,
  installCompanion,
  isBundledCopy,
  removeCompanion,
} from "../agents/claude/companionInstall";
import { lastVersionOf, tooOldNotice } from "../agents/claude/version";
import { stripControls } from "../core/base/text";
import { isOlder } from "../core/base/version";
import { optionsPath, readOptions } from "../store/options";
import { type Command, print, UsageError, warn } from "./command";
import { CONFIG_DIR_OPTION, configDirOf } from "./configDir";
import { scannerOn } from "./tracking";

const RECENT_DAYS = 3;

function claudeCodeLine(configDir: string): string {
  const { listed } = scannerOn(configDir, { recentDays: RECENT_DAYS, readsDays: 0 }).sessions;
  const version = lastVersionOf([...listed.value.values()].map(({ session }) => session.value));
  if (version === null) return "No recent session tells Claude Code's version.";
  return tooOldNotice(version) ?? `Claude Code ${version} is new enough for it.`;
}

function installationLine(configDir: string): string {
  const installation = installationIn(configDir);
  if (installation.state === "absent") return "The companion is not installed.";
  if (installation.state === "foreign") return `The companion is not installed. ${foreignNotice(configDir)}`;
  const { version, answering } = installation;
  const installed = `Companion ${version} is installed in ${companionFolder(configDir)}.`;
  const bundled = bundledVersion(__dirname);
  if (isOlder(version, bundled)) return `${installed} "waypoint companion install" updates it to ${bundled}.`;
  if (version === bundled && !isBundledCopy(configDir, __dirname, answering))
    return `${installed} Its files differ from this Waypoint's: "waypoint companion install" replaces them.`;
  return `${installed} Answering from the panel is ${answering ? "on" : "off"}.`;
}

function optionsLine(configDir: string): string {
  const { sizeLimit, gate } = readOptions(configDir, warn);
  const rules = Object.entries(gate).flatMap(([rule, on]) => (on ? [rule] : []));
  return `Size limit: ${sizeLimit}. Gate: ${rules.join(", ") || "off"}. Set them in ${optionsPath(configDir)}.`;
}

const ACTIONS = new Map<string, (configDir: string) => string[]>([
  ["install", (configDir) => [installCompanion(configDir, __dirname), claudeCodeLine(configDir)]],
  ["remove", (configDir) => [removeCompanion(configDir)]],
  ["status", (configDir) => [installationLine(configDir), claudeCodeLine(configDir), optionsLine(configDir)]],
]);

export const companionCommand: Command = {
  usage: "companion install|remove|status [--config-dir DIR]",
  summary: "Add the companion plugin to Claude Code, take it away, or say how it stands",
  run(args: string[]): number {
    const { values, positionals } = parseArgs({ args, options: CONFIG_DIR_OPTION, allowPositionals: true });
    const action = ACTIONS.get(positionals.join(" "));
    if (!action) throw new UsageError('Say "waypoint companion install", "remove" or "status".');
    try {
      print(stripControls(action(configDirOf(values)).join("\n")));
    } catch (error) {
      throw error instanceof CompanionError ? new UsageError(error.message) : error;
    }
    return 0;
  },
};
