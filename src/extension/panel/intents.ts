import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import { isWebUrl } from "../../core/base/text";
import type { Intent } from "../../core/view/intent";
import type { Model } from "../model/model";
import { openPlan } from "../plans/planFiles";
import type { SignIn } from "../pulls/signIn";
import { allowHost } from "../pulls/signIn";
import { dismiss } from "../queue/commands";
import { openSetting } from "../settings";

/** What an intent acts on. */
interface Parts {
  model: Model;
  signIn: SignIn;
}

type Handlers = { [Kind in Intent["kind"]]: (intent: Extract<Intent, { kind: Kind }>, parts: Parts) => unknown };

const HANDLERS: Handlers = {
  openPlanFile({ plan: id, line }, { model }) {
    const plan = model.snapshot.plans.find((one) => one.id === id);
    return plan && openPlan(plan, line);
  },
  openLink: ({ url }) => isWebUrl(url) && vscode.env.openExternal(vscode.Uri.parse(url, true)),
  goToSession: ({ session }, { model }) => model.navigator.goTo(session),
  showSession: ({ session }, { model }) => model.select(session),
  showWait: ({ key }, { model }) => model.select(key),
  resume: ({ session }, { model }) => model.navigator.resume(session),
  paste: ({ session, text }, { model }) => model.pasteInto(session, text),
  answer: (intent, { model }) => model.forms.answer(intent),
  draftFeedback: (intent, { model }) => model.forms.draftFeedback(intent),
  reply: (intent, { model }) => model.forms.reply(intent),
  seeAnswersOffer: ({ key }, { model }) => model.forms.seeOffer(key),
  settleAnswersOffer: ({ isAccepted }, { model }) => model.forms.settleOffer(isAccepted),
  dismiss: ({ key }, { model }) => dismiss(model, key),
  signIn: ({ host }, { signIn }) => signIn.signIn(host),
  allowHost: ({ url }) => allowHost(url),
  trackPull: ({ url }) => vscode.commands.executeCommand("waypoint.trackPull", url),
  untrackPull: ({ url }) => vscode.commands.executeCommand("waypoint.untrackPull", url),
  copyLink: ({ url }) => vscode.commands.executeCommand("waypoint.copyPullLink", url),
  openFiles: ({ paths }) => openOneOf(paths),
  openDiff: ({ query, path }) => vscode.commands.executeCommand("waypoint.reviewChanges", query, path),
  openOutput: ({ session, call }) => vscode.commands.executeCommand("waypoint.showCheckOutput", session, call),
  setReviewed: ({ item, isReviewed }, { model }) => model.reviews.setReviewed(item, isReviewed),
  chooseSpan: ({ span }, { model }) => model.chooseSpan(span),
  correctStep: ({ plan, line }) => vscode.commands.executeCommand("waypoint.correctStep", plan, line),
  command: ({ name, plan }) => vscode.commands.executeCommand(`waypoint.${name}`, plan),
  openSettings: ({ setting }) => openSetting(setting),
};

export type Act = (intent: Intent) => unknown;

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
