import { statSync } from "node:fs";
import { chooseConfigDir } from "../agents/claude/configDir";
import { mistakeIn } from "../system/configDirMistake";
import { causeOf, codeOf } from "../system/errors";
import { UsageError } from "./command";

export const CONFIG_DIR_OPTION = { "config-dir": { type: "string" } } as const;

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes(codeOf(error) ?? "")) return false;
    throw new UsageError(`--config-dir: cannot read ${path}: ${causeOf(error)}`);
  }
}

export function refuseMistaken(configDir: string): string {
  const mistake = mistakeIn(configDir);
  if (mistake !== null) throw new UsageError(mistake);
  return configDir;
}

/** The default may well not exist yet, but a folder that the user named has to. */
export function configDirOf({ "config-dir": named }: { "config-dir"?: string | undefined }): string {
  const path = chooseConfigDir(named, process.env.CLAUDE_CONFIG_DIR);
  if (named !== undefined && !isFolder(path)) throw new UsageError(`--config-dir: ${path} is not a folder`);
  return refuseMistaken(path);
}
