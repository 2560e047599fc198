import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import type { Subject } from "../../core/base/subject";
import { age } from "../../core/base/time";
import { sessionRow } from "../../core/view/panel/sessionRows";
import { fraction, tallyOf } from "../../core/view/tally";
import { registerCommands } from "../commands";
import type { Selection } from "./selection";

type Item = vscode.QuickPickItem & { subject?: Subject };

const separator = (label: string): Item => ({ label, kind: vscode.QuickPickItemKind.Separator });

async function choose(selection: Selection): Promise<void> {
  const { snapshot } = selection;
  const plans = snapshot.plans.map(
    ({ id, title, steps, activeAt }): Item => ({
      label: `$(checklist) ${asLabel(title)}`,
      description: `${fraction(tallyOf(steps))} · ${age(Date.now() - activeAt)} ago`,
      subject: { kind: "plan", id },
    }),
  );
  const sessions = snapshot.sessions.map((session): Item => {
    const { id, title, icon, state, since } = sessionRow(session, snapshot);
    return {
      label: `$(${icon.name}) ${asLabel(title)}`,
      description: `${state} · ${age(Date.now() - since)}`,
      subject: { kind: "session", id },
    };
  });
  const follow: Item = { label: "$(terminal) Follow the active terminal" };
  const items = [follow, separator("Plans"), ...plans, separator("Sessions"), ...sessions];
  const picked = await vscode.window.showQuickPick(items, { placeHolder: "What should the panel show?" });
  if (picked) await selection.pin(picked.subject ?? null);
}

export const registerPinning = (selection: Selection): vscode.Disposable =>
  registerCommands({ pin: () => choose(selection), unpin: () => selection.pin(null) });
