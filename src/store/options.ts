// options.json, which the user may edit by hand, and into which an editor's settings are carried.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { writeFileSync } from "atomically";
import type { Report } from "../core/base/problem";
import { OPTIONS_FILE, type Options, parseOptions } from "../core/plan/options";
import { causeOf, tryReading } from "../system/errors";
import { makeFolderIn } from "../system/files";
import { storeFolder } from "./recordFolder";

export const optionsPath = (configDir: string): string => join(storeFolder(configDir), OPTIONS_FILE);

export function readOptions(configDir: string, report: Report): Options {
  const path = optionsPath(configDir);
  const text = tryReading(path, report, (file) => readFileSync(file, "utf8"));
  const { options, problem } = parseOptions(text ?? "", path);
  if (problem !== null) report(problem, "invalid-options");
  return options;
}

/** The options that the user has set in the editor, by names such as `sizeLimit` and `gate.oversize`. */
export type Settings = Record<string, unknown>;

type Tree = Record<string, unknown>;

function merge(file: Tree, name: string, before: unknown, now: unknown): void {
  const [key = "", ...rest] = name.split(".");
  if (rest.length > 0) {
    const group = { ...(file[key] as Tree | undefined) };
    merge(group, rest.join("."), before, now);
    if (key in file || Object.keys(group).length > 0) file[key] = group;
  } else if (now === undefined) {
    if (isDeepStrictEqual(file[key], before)) delete file[key];
  } else if (!(key in file) || !isDeepStrictEqual(now, before)) file[key] = now;
}

/** Writes what changed from `before` to `now`, so that for each option the later edit stands, wherever it was made. */
export function syncSettings(configDir: string, before: Settings, now: Settings): void {
  const names = Object.keys({ ...before, ...now });
  if (names.length === 0) return;
  const path = optionsPath(configDir);
  const refuse = (cause: string): never => {
    throw new Error(`Waypoint's settings were not saved to ${path}. ${cause}`);
  };
  const text = tryReading(path, refuse, (file) => readFileSync(file, "utf8"))?.trim() || '{"version":1}';
  const { problem } = parseOptions(text);
  if (problem !== null) refuse(problem);

  const file: Tree = JSON.parse(text);
  for (const name of names) merge(file, name, before[name], now[name]);
  if (isDeepStrictEqual(file, JSON.parse(text))) return;
  const merged = `${JSON.stringify(file, null, 2)}\n`;
  const fault = parseOptions(merged).problem;
  if (fault !== null) refuse(`With them, ${fault}`);
  try {
    makeFolderIn(configDir, dirname(path));
    writeFileSync(path, merged, { mode: 0o600 });
  } catch (error) {
    refuse(`It cannot be written: ${causeOf(error)}.`);
  }
}
