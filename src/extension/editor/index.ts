import * as vscode from "vscode";
import type { Model } from "../model/model";
import { Proposals, registerConformCommand } from "./conform";
import { Diagnostics, registerQuickFixes, registerSizeMeter } from "./diagnostics";
import { registerCodeLens, registerMarking } from "./marking";
import { registerNavigation, registerNewPlan } from "./navigation";
import { OpenPlans } from "./openPlans";
import { registerDecorations, registerGutterIcons, registerHover } from "./stepStatus";

/** All that Waypoint adds to a plan's text editor. */
export function registerEditor(model: Model, media: vscode.Uri): vscode.Disposable {
  const plans = new OpenPlans(model);
  const diagnostics = new Diagnostics(plans);
  const proposals = new Proposals();
  return vscode.Disposable.from(
    plans,
    diagnostics,
    proposals,
    registerDecorations(plans),
    registerGutterIcons(plans, media),
    registerHover(plans),
    registerCodeLens(plans),
    registerSizeMeter(plans),
    registerQuickFixes(diagnostics),
    registerMarking(plans),
    registerNavigation(plans),
    registerConformCommand(plans, proposals),
    registerNewPlan(plans),
  );
}
