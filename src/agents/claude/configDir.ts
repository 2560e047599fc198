import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { expandHome } from "../../core/base/paths";

/** The first candidate that is set, else `~/.claude`. */
export function chooseConfigDir(...candidates: (string | undefined)[]): string {
  const chosen = candidates.map((candidate) => candidate?.trim()).find(Boolean);
  return chosen ? resolve(expandHome(chosen, homedir())) : join(homedir(), ".claude");
}

/** The first config dir and some further ones, each once. */
export const withOtherConfigDirs = (first: string, others: readonly string[]): [string, ...string[]] => [
  first,
  ...new Set(others.map((path) => chooseConfigDir(path)).filter((path) => path !== first)),
];
