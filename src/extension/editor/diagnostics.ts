import * as vscode from "vscode";
import { lintPlan, readingOf, type Severity } from "../../core/plan/lint";
import type { Plan } from "../../core/plan/plan";
import type { OpenPlans } from "./openPlans";

const SEVERITIES: Record<Severity, vscode.DiagnosticSeverity> = {
  fix: vscode.DiagnosticSeverity.Warning,
  nit: vscode.DiagnosticSeverity.Information,
};

function diagnostic(range: vscode.Range, severity: Severity, code: string, message: string): vscode.Diagnostic {
  return Object.assign(new vscode.Diagnostic(range, message, SEVERITIES[severity]), { source: "Waypoint", code });
}

function reportOn(document: vscode.TextDocument, plan: Plan): vscode.Diagnostic[] {
  const findings = lintPlan(plan);
  // The Problems view sorts by severity and then by place, so this is how the reading gets to the top.
  const worst = findings.some(({ severity }) => severity === "fix") ? "fix" : "nit";
  return [
    diagnostic(new vscode.Range(0, 0, 0, 0), worst, "reading", `${readingOf(plan)}.`),
    ...findings.map(({ line, severity, code, message }) =>
      diagnostic(document.lineAt((line ?? 1) - 1).range, severity, code, message),
    ),
  ];
}

/** Keeps the findings of each linted document in the Problems view, in step with its text. */
export function registerDiagnostics(plans: OpenPlans): vscode.Disposable {
  const problems = vscode.languages.createDiagnosticCollection("waypoint");
  return vscode.Disposable.from(
    problems,
    plans.onDidChange((document) => {
      if (plans.isLinted(document)) problems.set(document.uri, reportOn(document, plans.planOf(document)));
      else problems.delete(document.uri);
    }),
  );
}
