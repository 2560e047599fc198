import { readdirSync, readFileSync } from "node:fs";
import { type Report, tryReading } from "./failure";

export const namesIn = (folder: string, report: Report): string[] =>
  tryReading(folder, report, (path) => readdirSync(path)) ?? [];

/** Undefined when the file is absent or cannot be read; a SyntaxError when it is not JSON. */
export function readJson(file: string, report: Report): unknown {
  const bytes = tryReading(file, report, (path) => readFileSync(path));
  try {
    return bytes === null ? undefined : JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    return error;
  }
}
