import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import { baseName, pathKey } from "../../core/base/paths";
import type { Why } from "../../core/history/why";
import type { OriginLink } from "../../core/view/why";
import { HOVER_COMMANDS, noOriginText, originMarkdown, outcomeText, promptText, whenText } from "../../core/view/why";
import { registerCommands, tell } from "../commands";
import type { Model } from "../model/model";
import { setting } from "../settings";

const OPEN_A_FILE = "Open a file first.";

function hoverOf(why: Why, { snapshot }: Model): vscode.Hover {
  const [origin] = why.origins;
  const markdown = new vscode.MarkdownString(
    origin ? originMarkdown(origin, Date.now(), snapshot.pulls) : noOriginText(why, "line"),
    true,
  );
  markdown.isTrusted = { enabledCommands: Object.values(HOVER_COMMANDS) };
  return new vscode.Hover(markdown);
}

const whileTracing = <T>(answer: Promise<T>): Thenable<T> =>
  vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: "Reading sessions" }, () => answer);

/** Traces a line or a file to the turns that wrote it. */
export function registerWhy(model: Model): vscode.Disposable {
  /** The command's answer, for the one hover that the command opens. */
  let asked: { document: vscode.TextDocument; line: number; why: Why } | undefined;

  const trace = (document: vscode.TextDocument, line: number): Promise<Why> =>
    model.reader.why({ path: document.uri.fsPath, line: { number: line + 1, text: document.getText() } });

  async function provideHover(document: vscode.TextDocument, { line }: vscode.Position): Promise<vscode.Hover | null> {
    const answer = asked;
    asked = undefined;
    if (answer?.document === document && answer.line === line) return hoverOf(answer.why, model);
    if (!setting("waypoint.why.hover")) return null;
    const why = await trace(document, line);
    return why.origins.length > 0 ? hoverOf(why, model) : null;
  }

  async function why(): Promise<unknown> {
    const editor = vscode.window.activeTextEditor;
    if (editor?.document.uri.scheme !== "file") return tell(OPEN_A_FILE);
    const { document } = editor;
    const { line } = editor.selection.active;
    const answer = await whileTracing(trace(document, line));
    // The hover opens at the cursor, which may have moved on meanwhile.
    if (vscode.window.activeTextEditor !== editor || editor.selection.active.line !== line) return;
    asked = { document, line, why: answer };
    editor.revealRange(editor.selection);
    return vscode.commands.executeCommand("editor.action.showHover", { focus: "autoFocusImmediately" });
  }

  async function sessionsOfFile(uri = vscode.window.activeTextEditor?.document.uri): Promise<unknown> {
    if (uri?.scheme !== "file") return tell(OPEN_A_FILE);
    const answer = await whileTracing(model.reader.why({ path: uri.fsPath, line: null }));
    if (answer.origins.length === 0) return tell(noOriginText(answer, "file"));
    const items = answer.origins.map((origin) => ({
      label: asLabel(origin.title),
      description: asLabel(`${whenText(origin, Date.now())} · ${outcomeText(origin, model.snapshot.pulls)}`),
      detail: asLabel(promptText(origin)),
      target: { session: origin.session, turn: origin.turn },
    }));
    const picked = await vscode.window.showQuickPick(items, {
      title: `Sessions That Changed ${asLabel(baseName(uri.fsPath))}`,
      placeHolder: "Open a turn",
      matchOnDescription: true,
      matchOnDetail: true,
    });
    return picked && vscode.commands.executeCommand(HOVER_COMMANDS["Open turn"], picked.target);
  }

  /** The session may have had the file in another worktree, so its receipt tells the path. */
  async function openDiff({ session, turn, transcript }: OriginLink): Promise<unknown> {
    const query = { subject: { kind: "session", id: session }, span: { kind: "turn", number: turn } } as const;
    const { files } = await model.reader.receipt(query);
    const [path] = files
      .map((file) => file.path)
      .filter((one) => `/${pathKey(one)}`.endsWith(pathKey(`/${transcript?.name}`)))
      .sort((a, b) => a.length - b.length);
    return vscode.commands.executeCommand("waypoint.reviewChanges", query, path);
  }

  return vscode.Disposable.from(
    vscode.languages.registerHoverProvider({ scheme: "file" }, { provideHover }),
    registerCommands({
      why,
      sessionsOfFile,
      "why.openDiff": openDiff,
      "why.resume": ({ session, transcript }: OriginLink) => model.navigator.resume(session, transcript ?? undefined),
    }),
  );
}
