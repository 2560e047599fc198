import type { Options } from "../core/plan/options";
import { parsePlan } from "../core/plan/parse";
import type { Plan } from "../core/plan/plan";
import type { Host } from "./host";
import type { Memory } from "./memory";

/** What a reaction to an event works with. It may change `memory`, which is stored afterwards. */
export interface Context {
  host: Host;
  memory: Memory;
  options: Options;
  /** Shows the user a fault. */
  report(problem: string): void;
}

export interface ParsedFile {
  path: string;
  text: string;
  plan: Plan;
}

let latest: ParsedFile | undefined;

/** The file as it is now. Most events find it unchanged, and so do not parse it. */
export async function readPlan(host: Host, path: string | undefined): Promise<ParsedFile | null> {
  const text = path === undefined ? null : await host.read(path);
  if (path === undefined || text === null) return null;
  if (latest?.path !== path || latest.text !== text) latest = { path, text, plan: parsePlan(text) };
  return latest;
}

export const sessionPlan = ({ host, memory }: Context): Promise<ParsedFile | null> => readPlan(host, memory.plan?.path);
