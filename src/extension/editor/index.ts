import * as vscode from "vscode";
import type { Selection } from "../panel/selection";
import { registerCodeLens } from "./codeLens";
import { registerConformCommand } from "./conformCommand";
import { registerDecorations } from "./decorations";
import { Diagnostics } from "./diagnostics";
import { registerGutterIcons } from "./gutterIcons";
import { registerHover } from "./hover";
import { plansForEditor } from "./knownPlans";
import { registerMarking } from "./marking";
import { registerNavigation } from "./navigation";
import { registerNewPlan } from "./newPlan";
import { OpenPlans } from "./openPlans";
import { Proposals } from "./proposals";
import { registerQuickFixes } from "./quickFixes";
import { registerSizeMeter } from "./sizeMeter";

/** All that Waypoint adds to a plan's text editor. */
export function registerEditor(selection: Selection, media: vscode.Uri): vscode.Disposable {
  const known = plansForEditor(selection);
  const plans = new OpenPlans(known);
  const diagnostics = new Diagnostics(plans, known);
  const proposals = new Proposals();
  return vscode.Disposable.from(
    plans,
    diagnostics,
    proposals,
    registerDecorations(plans, known),
    registerGutterIcons(plans, known, media),
    registerHover(plans, known),
    registerCodeLens(plans),
    registerSizeMeter(plans),
    registerQuickFixes(diagnostics),
    registerMarking(plans, known),
    registerNavigation(plans, known),
    registerConformCommand(plans, known, proposals),
    registerNewPlan(plans),
  );
}
