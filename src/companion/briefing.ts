// Which plan a session is on, and telling the agent so when its context does not.
import { isMarkdown, markdownPathsIn, pathKey } from "../core/base/paths";
import { currentStep } from "../core/plan/plan";
import { type Context, readPlan, sessionPlan } from "./context";
import { noteOn } from "./memory";
import { locate } from "./settings";
import { noteText, whereWeAre } from "./wording";

export async function briefing(context: Context): Promise<string[]> {
  const { host, memory } = context;
  const file = await sessionPlan(context);
  const note = memory.note ?? (file && (await noteOn(host, file.path)));
  return [
    file && `Waypoint: ${memory.plan?.draft ? `The draft plan is in ${file.path}.` : whereWeAre(file)}`,
    note &&
      `Waypoint: this handoff note was left for the user earlier. It may have been dealt with.\n${noteText(note)}`,
  ].filter((text) => text !== null);
}

/** A session with no work in hand takes up a file that has marked steps. Any other Markdown may be no plan at all. */
export async function join(context: Context, path: string): Promise<boolean> {
  const { host, memory } = context;
  if (memory.planning || !isMarkdown(path) || pathKey(path) === pathKey(memory.plan?.path ?? "")) return false;
  const inHand = memory.plan?.draft ? null : await sessionPlan(context);
  if (inHand && currentStep(inHand.plan.steps)) return false;
  if ((await readPlan(host, path))?.plan.source !== "markers") return false;
  memory.plan = { path, draft: false };
  return true;
}

export async function joinMentioned(context: Context, prompt: string, cwd: string): Promise<boolean> {
  for (const mention of markdownPathsIn(prompt)) {
    if (await join(context, await locate(context.host, mention, cwd))) return true;
  }
  return false;
}
