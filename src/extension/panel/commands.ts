import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import type { Subject } from "../../core/base/subject";
import { age } from "../../core/base/time";
import type { SessionSummary } from "../../core/progress/summary";
import type { Snapshot } from "../../core/queue/snapshot";
import { hasTerminalInterface } from "../../core/session/registry";
import { iconOfWait, SESSION_ICONS, STALL_ICONS } from "../../core/view/icons";
import { stallOf } from "../../core/view/now";
import { fraction, tallyOf } from "../../core/view/tally";
import { type FirstOffers, PANEL_ID, registerCommands, showPanel, tell } from "../commands";
import { watch } from "../model/effects";
import type { Model } from "../model/model";

const OFFERED = "dockOffered";

async function dockBesideTerminal(): Promise<void> {
  try {
    // A manifest cannot put a view in the Terminal tab. This command can, but it is internal and may go away.
    await vscode.commands.executeCommand("vscode.moveViews", { viewIds: [PANEL_ID], destinationId: "terminal" });
    await showPanel();
  } catch {
    tell("This editor cannot move the panel for you. Drag its title onto one side of the terminal.");
  }
}

/** The command, and the one offer of it: when Waypoint first has a terminal's live session to show. */
export function registerDock(model: Model, offers: FirstOffers): vscode.Disposable {
  const dock = async (): Promise<void> => {
    await offers.settle(OFFERED);
    await dockBesideTerminal();
  };
  const offerOnce = (): void => {
    const registration = model.focus.session?.registration;
    if (!registration || !hasTerminalInterface(registration)) return;
    offers.show(OFFERED, "Waypoint is following Claude Code. Put its panel beside the terminal?", {
      "Dock Beside Terminal": dock,
    });
  };
  return vscode.Disposable.from(
    registerCommands({ dockBesideTerminal: dock }),
    watch(() => model.focus, offerOnce),
  );
}

type Item = vscode.QuickPickItem & { subject?: Subject };

const separator = (label: string): Item => ({ label, kind: vscode.QuickPickItemKind.Separator });

function sessionItem(session: SessionSummary, snapshot: Snapshot): Item {
  const wait = snapshot.waits.find((one) => one.session === session.id && one.kind !== "pull");
  const stall = stallOf(session);
  const icon = wait ? iconOfWait(wait) : stall ? STALL_ICONS[stall] : SESSION_ICONS[session.state];
  const tally = tallyOf(snapshot.plans.find(({ id }) => id === session.plan)?.steps ?? session.tasks);
  const facts = [icon.meaning, tally.total > 0 && fraction(tally), age(Date.now() - (wait?.since ?? session.activeAt))];
  return {
    label: `$(${icon.name}) ${asLabel(session.title)}`,
    description: facts.filter(Boolean).join(" · "),
    subject: { kind: "session", id: session.id },
  };
}

async function choose(model: Model): Promise<void> {
  const { snapshot } = model;
  const plans = snapshot.plans.map(
    ({ id, title, steps, activeAt }): Item => ({
      label: `$(checklist) ${asLabel(title)}`,
      description: `${fraction(tallyOf(steps))} · ${age(Date.now() - activeAt)} ago`,
      subject: { kind: "plan", id },
    }),
  );
  const sessions = snapshot.sessions.map((session) => sessionItem(session, snapshot));
  const follow: Item = { label: "$(terminal) Follow the active terminal" };
  const items = [follow, separator("Plans"), ...plans, separator("Sessions"), ...sessions];
  const picked = await vscode.window.showQuickPick(items, { placeHolder: "What should the panel show?" });
  if (picked) await model.pin(picked.subject ?? null);
}

export const registerPinning = (model: Model): vscode.Disposable =>
  registerCommands({ pin: () => choose(model), unpin: () => model.pin(null) });
