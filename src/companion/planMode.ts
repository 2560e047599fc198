// What is added to Claude Code's plan-mode reminder.

import { messageOf } from "../core/base/text";
import { STYLE_GUIDE } from "../core/plan/styleGuide";
import type { Context } from "./context";
import { locate, waypointFolder } from "./settings";
import { fill } from "./texts";
import delegation from "./texts/delegation.md";
import guidelines from "./texts/guidelines.md";
import entered from "./texts/plan-mode-entered.md";
import left from "./texts/plan-mode-left.md";

const LONGEST_GUIDANCE = 50_000;

async function ownOr(builtIn: string, file: string, { host, report }: Context): Promise<string> {
  if (file.trim() === "") return builtIn;
  const path = await locate(host, file, await waypointFolder(host));
  try {
    const text = await host.read(path);
    if (text === null) throw new Error("there is no such file");
    if (text.length > LONGEST_GUIDANCE) throw new Error(`it has over ${LONGEST_GUIDANCE} characters`);
    return text;
  } catch (error) {
    report(`The built-in text is sent in place of ${path}: ${messageOf(error)}.`);
    return builtIn;
  }
}

async function isExpensive({ host, options }: Context): Promise<boolean> {
  const model = (await host.model().catch(() => "")).toLowerCase();
  return options.delegationModels.some((name) => name.trim() !== "" && model.includes(name.trim().toLowerCase()));
}

async function guidance(context: Context): Promise<string[]> {
  const { guidelinesFile, delegationFile, sizeLimit } = context.options;
  const texts = [await ownOr(guidelines, guidelinesFile, context)];
  if (await isExpensive(context)) texts.push(await ownOr(delegation, delegationFile, context));
  return texts.map((text) => fill(text, { limit: sizeLimit.toLocaleString("en") }));
}

/**
 * The reminder is how the model learns where to write, so it precedes the plan however plan mode was reached.
 * The reminder is made only for a request, so an interrupted EnterPlanMode has none.
 */
export async function onPlanReminder(context: Context, path: string | undefined, full: boolean): Promise<string[]> {
  const { memory, options } = context;
  memory.planning = true;
  memory.ownPath = path ?? memory.ownPath;
  const additions = options.teachShape && full ? [fill(STYLE_GUIDE)] : [];
  if (options.guidelines && !memory.guidelinesSent) {
    additions.push(...(await guidance(context)));
    memory.guidelinesSent = true;
  }
  return additions.filter(Boolean);
}

/** Claude Code tells the model of a switch into or out of plan mode only with a typed prompt, and not with a plugin's. */
export function noteOnModeSwitch({ memory }: Context, planning: boolean): string[] {
  if (planning === memory.planning) return [];
  memory.planning = planning;
  return [fill(planning ? entered : left)];
}

export function onPlanModeExit({ memory }: Context): void {
  memory.planning = false;
}
