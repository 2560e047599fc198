import { expandHome, resolveFrom } from "../core/base/paths";
import { OPTIONS_FILE, type Options, parseOptions } from "../core/plan/options";
import type { Host } from "./host";

const ABSOLUTE = /^(?:[a-z]:)?[\\/]/i;

/** Expands `~`. A relative path is taken from `base`. */
export async function locate(host: Host, path: string, base: string): Promise<string> {
  const { home = "~" } = await host.folders();
  const expanded = expandHome(path.trim(), home);
  return ABSOLUTE.test(expanded) ? expanded : resolveFrom(base, expanded);
}

export async function inConfigDir(host: Host, path: string): Promise<string> {
  const { config } = await host.folders();
  return locate(host, `${config?.trim() || "~/.claude"}/${path}`, ".");
}

export const waypointFolder = (host: Host): Promise<string> => inConfigDir(host, "waypoint");

/** Read at each use, so that a changed setting holds in sessions that are already running. */
export async function readOptions(host: Host): Promise<{ options: Options; problem: string | null }> {
  return parseOptions((await host.read(`${await waypointFolder(host)}/${OPTIONS_FILE}`)) ?? "");
}
