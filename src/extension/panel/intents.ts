import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import { isWebUrl } from "../../core/base/text";
import type { Intent } from "../../core/view/intent";
import type { Tracker } from "../../tracker/tracker";
import { openPlan } from "../plans/planFiles";
import { allowHost } from "../pulls/allowHost";
import type { SignIn } from "../pulls/signIn";
import { dismiss } from "../queue/dismissal";
import type { Reviews } from "../review/reviews";
import type { SessionNavigator } from "../sessions/navigator";
import type { PasteInto } from "../sessions/paste";
import { openSetting } from "../settings";
import type { PanelAnswers } from "./answering";
import type { Selection } from "./selection";

export interface Parts {
  selection: Selection;
  tracker: Tracker;
  navigator: SessionNavigator;
  pasteInto: PasteInto;
  signIn: SignIn;
  reviews: Reviews;
  panelAnswers: PanelAnswers;
}

type Handlers = { [Kind in Intent["kind"]]: (intent: Extract<Intent, { kind: Kind }>, parts: Parts) => unknown };

const HANDLERS: Handlers = {
  openPlanFile({ plan: id, line }, { selection }) {
    const plan = selection.snapshot.plans.find((one) => one.id === id);
    return plan && openPlan(plan, line);
  },
  openLink: ({ url }) => isWebUrl(url) && vscode.env.openExternal(vscode.Uri.parse(url, true)),
  goToSession: ({ session }, { navigator }) => navigator.goTo(session),
  resume: ({ session }, { navigator }) => navigator.resume(session),
  paste: ({ session, text }, { pasteInto }) => pasteInto(session, text),
  answer: (intent, { panelAnswers }) => panelAnswers.answer(intent),
  draftFeedback: (intent, { panelAnswers }) => panelAnswers.draftFeedback(intent),
  reply: (intent, { panelAnswers }) => panelAnswers.reply(intent),
  seeAnswersOffer: ({ key }, { panelAnswers }) => panelAnswers.seeOffer(key),
  settleAnswersOffer: ({ isAccepted }, { panelAnswers }) => panelAnswers.settleOffer(isAccepted),
  dismiss: ({ key }, { tracker }) => dismiss(tracker, key),
  signIn: ({ host }, { signIn }) => signIn.signIn(host),
  allowHost: ({ url }) => allowHost(url),
  trackPull: ({ url }) => vscode.commands.executeCommand("waypoint.trackPull", url),
  untrackPull: ({ url }) => vscode.commands.executeCommand("waypoint.untrackPull", url),
  copyLink: ({ url }) => vscode.commands.executeCommand("waypoint.copyPullLink", url),
  openFiles: ({ paths }) => openOneOf(paths),
  openDiff: ({ query, path }) => vscode.commands.executeCommand("waypoint.reviewChanges", query, path),
  openOutput: ({ session, call }) => vscode.commands.executeCommand("waypoint.showCheckOutput", session, call),
  setReviewed: ({ item, isReviewed }, { reviews }) => reviews.setReviewed(item, isReviewed),
  chooseSpan: ({ span }, { selection }) => selection.chooseSpan(span),
  correctStep: ({ plan, line }) => vscode.commands.executeCommand("waypoint.correctStep", plan, line),
  command: ({ name, plan }) => vscode.commands.executeCommand(`waypoint.${name}`, plan),
  openSettings: ({ setting }) => openSetting(setting),
};

export function carryOut(intent: Intent, parts: Parts): unknown {
  return (HANDLERS[intent.kind] as (intent: Intent, parts: Parts) => unknown)(intent, parts);
}

/** Opens a file, after asking which if there are several. */
async function openOneOf(paths: readonly string[]): Promise<void> {
  const items = paths.map((path) => ({ label: asLabel(vscode.workspace.asRelativePath(path)), path }));
  const picked =
    items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, { placeHolder: "Open a file" });
  if (picked) await vscode.commands.executeCommand("vscode.open", vscode.Uri.file(picked.path));
}
