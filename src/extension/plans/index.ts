import * as vscode from "vscode";
import type { Model } from "../model/model";
import type { Act } from "../panel/intents";
import { registerPlanFiles } from "./planFiles";
import { registerCorrections, registerEvidence } from "./progress";
import { registerReports, registerRevisions } from "./reports";
import { registerPlanTracking } from "./trackByHand";

/** The commands and documents that are about tracked plans. */
export const registerPlans = (model: Model, act: Act): vscode.Disposable =>
  vscode.Disposable.from(
    registerPlanFiles(model),
    registerPlanTracking(model),
    registerEvidence(model, act),
    registerCorrections(model),
    registerRevisions(model),
    registerReports(model),
  );
