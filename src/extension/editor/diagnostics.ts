import * as vscode from "vscode";
import { plural } from "../../core/base/text";
import { type LintProblem, lintPlan, readingOf } from "../../core/plan/lint";
import type { Severity } from "../../core/plan/lintRules";
import { meterOf, sizeOf } from "../../core/plan/size";
import { registerCommands, tell } from "../commands";
import { sizeLimit } from "../settings";
import { isEditable, workspaceEditOf } from "./edits";
import { ANY_DOCUMENT, activePlanEditor, type OpenPlans } from "./openPlans";

const SEVERITIES: Record<Severity, vscode.DiagnosticSeverity> = {
  fix: vscode.DiagnosticSeverity.Warning,
  nit: vscode.DiagnosticSeverity.Information,
};

function diagnosticOf(document: vscode.TextDocument, problem: LintProblem): vscode.Diagnostic {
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

  constructor(private readonly plans: OpenPlans) {
    for (const document of plans.all) this.publish(document);
    this.subscriptions = vscode.Disposable.from(
      this.problems,
      plans.onDidChange((document) => this.publish(document)),
      registerCommands({ lintPlan: async () => this.report((await activePlanEditor(plans)).document) }),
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

/** Its edit is worked out only once it is chosen, since some fixes read the whole plan again. */
type QuickFix = vscode.CodeAction & { makeEdit(): vscode.WorkspaceEdit };

export function registerQuickFixes(diagnostics: Diagnostics): vscode.Disposable {
  const provider: vscode.CodeActionProvider<QuickFix> = {
    provideCodeActions(document, { start, end }) {
      if (!isEditable(document)) return [];
      const { version } = document;
      return diagnostics.problemsIn(document).flatMap((problem) => {
        const { fix } = problem;
        const diagnostic = diagnosticOf(document, problem);
        const { line } = diagnostic.range.start;
        if (fix === null || line < start.line || line > end.line) return [];
        const makeEdit = (): vscode.WorkspaceEdit => {
          if (document.version !== version) throw new Error("The plan has changed. Choose the quick fix again.");
          return workspaceEditOf(document, fix.edits());
        };
        const action = new vscode.CodeAction(fix.title, vscode.CodeActionKind.QuickFix);
        return Object.assign(action, { diagnostics: [diagnostic], makeEdit });
      });
    },
    resolveCodeAction: (action) => Object.assign(action, { edit: action.makeEdit() }),
  };
  return vscode.languages.registerCodeActionsProvider(ANY_DOCUMENT, provider, {
    providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
  });
}

/** Shows the active plan's size in the status bar, once it nears the limit. */
export function registerSizeMeter(plans: OpenPlans): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("size", vscode.StatusBarAlignment.Right, 101);
  item.name = "Waypoint Plan Size";

  function draw(): void {
    const document = vscode.window.activeTextEditor?.document;
    if (document && plans.planFor("waypoint.editor.size", document)) show(sizeOf(document.getText()), sizeLimit());
    else item.hide();
  }

  function show(size: number, limit: number): void {
    const meter = meterOf(size, limit);
    if (meter === null) {
      item.hide();
      return;
    }
    item.text = `$(checklist) ${meter.thousands}, ${meter.percent}%`;
    item.tooltip = `This plan has ${size.toLocaleString("en")} characters, and the limit is ${limit.toLocaleString("en")}.`;
    item.backgroundColor = size > limit ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
    item.show();
  }

  draw();
  return vscode.Disposable.from(item, plans.onDidChange(draw), vscode.window.onDidChangeActiveTextEditor(draw));
}
