import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** The first candidate that is set, else `~/.claude`. */
export function chooseConfigDir(...candidates: (string | undefined)[]): string {
  const chosen = candidates.map((candidate) => candidate?.trim()).find(Boolean);
  return chosen ? resolve(chosen.replace(/^~(?=$|[\\/])/, () => homedir())) : join(homedir(), ".claude");
}
