import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Report } from "../core/base/problem";
import { OPTIONS_FILE, type Options, parseOptions } from "../core/plan/options";
import { tryReading } from "../system/errors";
import { storeFolder } from "./location";

export const optionsPath = (configDir: string): string => join(storeFolder(configDir), OPTIONS_FILE);

export function readOptions(configDir: string, report: Report): Options {
  const path = optionsPath(configDir);
  const text = tryReading(path, report, (file) => readFileSync(file, "utf8"));
  const { options, problem } = parseOptions(text ?? "", path);
  if (problem !== null) report(problem, "invalid-options");
  return options;
}
