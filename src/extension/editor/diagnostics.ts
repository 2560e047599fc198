import * as vscode from "vscode";
import { plural } from "../../core/base/text";
import { type LintProblem, lintPlan, readingOf, type Severity } from "../../core/plan/lint";
import { registerCommands, tell } from "../commands";
import { sizeLimit } from "../settings";
import { activePlanEditor } from "./activePlan";
import type { KnownPlans } from "./knownPlans";
import type { OpenPlans } from "./openPlans";

const SEVERITIES: Record<Severity, vscode.DiagnosticSeverity> = {
  fix: vscode.DiagnosticSeverity.Warning,
  nit: vscode.DiagnosticSeverity.Information,
};

export function diagnosticOf(document: vscode.TextDocument, problem: LintProblem): vscode.Diagnostic {
  const { line, severity, code, message } = problem;
  const { range } = document.lineAt(line - 1);
  return Object.assign(new vscode.Diagnostic(range, message, SEVERITIES[severity]), { source: "Waypoint", code });
}

/** Keeps each open plan's findings in the Problems view, in step with its text. */
export class Diagnostics implements vscode.Disposable {
  private readonly problems = vscode.languages.createDiagnosticCollection("waypoint");
  /** Lint Plan reports on these even while diagnostics are turned off. */
  private readonly linted = new WeakSet<vscode.TextDocument>();
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly plans: OpenPlans,
    known: KnownPlans,
  ) {
    for (const document of plans.all) this.publish(document);
    this.subscriptions = vscode.Disposable.from(
      this.problems,
      plans.onDidChange((document) => this.publish(document)),
      registerCommands({ lintPlan: async () => this.report((await activePlanEditor(plans, known)).document) }),
    );
  }

  problemsIn(document: vscode.TextDocument): LintProblem[] {
    const asked = this.linted.has(document) && this.plans.isPlan(document);
    const plan = asked ? this.plans.planOf(document) : this.plans.planFor("waypoint.editor.diagnostics", document);
    return plan ? lintPlan(plan, sizeLimit()) : [];
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private publish(document: vscode.TextDocument): void {
    const diagnostics = this.problemsIn(document).map((problem) => diagnosticOf(document, problem));
    this.problems.set(document.uri, diagnostics);
  }

  /** What the parser saw is no problem, so it goes in a message and stays out of the Problems view's counts. */
  private async report(document: vscode.TextDocument): Promise<void> {
    this.linted.add(document);
    this.plans.adopt(document);
    this.publish(document);
    const { length } = this.problemsIn(document);
    tell(`${readingOf(this.plans.planOf(document))}. ${length === 0 ? "No findings" : plural(length, "finding")}.`);
    if (length > 0) await vscode.commands.executeCommand("workbench.action.problems.focus");
  }
}
