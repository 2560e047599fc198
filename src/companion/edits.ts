// What the model is told after it has written or edited a file.
import { isSamePath } from "../core/base/paths";
import { lintPlan } from "../core/plan/lint";
import { currentStep } from "../core/plan/plan";
import { sizeOf } from "../core/plan/size";
import { type Context, type ParsedFile, sessionPlan } from "./context";
import { briefing, join } from "./prompts";
import { lintText, whereWeAre } from "./wording";

const FINDINGS_LISTED = 8;
export const MANY_FILES = 8;

function lintNote({ memory, options }: Context, { plan }: ParsedFile): string[] {
  if (!options.teachShape) return [];
  // The size has a warning of its own.
  const findings = lintPlan(plan, Number.POSITIVE_INFINITY);
  // The key leaves out the findings' lines, which shift with every edit above them.
  const key = JSON.stringify(findings.map(({ message }) => message).sort());
  if (key === memory.findings) return [];
  memory.findings = key;
  return [`Waypoint read the plan: ${lintText(plan, findings, FINDINGS_LISTED)}`];
}

function sizeWarning({ memory, options: { sizeLimit } }: Context, { text }: ParsedFile): string[] {
  const size = sizeOf(text);
  if (!memory.plan?.draft || size <= sizeLimit) return [];
  return [
    `Waypoint: the plan has ${size} characters, ${size - sizeLimit} over the limit of ${sizeLimit}. Before you present it, delete what is superseded, move detail to sidecar files beside it, or split it.`,
  ];
}

function noteMarkers({ memory }: Context, { plan }: ParsedFile): void {
  const markers = plan.steps.map(({ status }) => status).join();
  if (markers !== memory.markers) Object.assign(memory, { markers, edited: [], reminded: false });
}

async function onPlanEdit(context: Context, path: string, byMain: boolean): Promise<string[]> {
  const { memory } = context;
  memory.plan = { path, draft: memory.planning || memory.plan?.draft !== false };
  const file = await sessionPlan(context);
  if (file === null) return [];
  // Plan mode can be left without an approval, and then only a marker tells that work has begun.
  if (!memory.planning && file.plan.steps.some(({ status }) => status !== "pending")) memory.plan.draft = false;
  noteMarkers(context, file);
  return byMain ? [...lintNote(context, file), ...sizeWarning(context, file)] : [];
}

async function onOtherEdit(context: Context, path: string, byMain: boolean): Promise<string[]> {
  const { memory } = context;
  const file = memory.planning || memory.plan?.draft ? null : await sessionPlan(context);
  if (file === null || !currentStep(file.plan.steps)) return [];
  noteMarkers(context, file);
  memory.edited = [...new Set([...memory.edited, path])].slice(0, MANY_FILES);
  if (!byMain || memory.reminded || memory.edited.length < MANY_FILES) return [];
  memory.reminded = true;
  return [
    `Waypoint: ${MANY_FILES} or more files have changed and no marker has moved. ${whereWeAre(file)} If that is out of date, update the markers now.`,
  ];
}

/** A subagent's edits count, but the notes are kept for the main agent, whose plan it is. */
export async function onEdit(context: Context, path: string, byMain: boolean): Promise<string[]> {
  const { memory } = context;
  const told = byMain && !isSamePath(path, memory.ownPath) && (await join(context, path));
  const isPlan = [memory.ownPath, memory.plan?.path].some((known) => isSamePath(known, path));
  const notes = await (isPlan ? onPlanEdit : onOtherEdit)(context, path, byMain);
  return told ? [...(await briefing(context)), ...notes] : notes;
}
