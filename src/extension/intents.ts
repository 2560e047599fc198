import * as vscode from "vscode";
import { isWebUrl } from "../core/text";
import type { Intent } from "../core/view/intent";
import type { Tracker } from "../tracker/tracker";
import { allowHost } from "./allowHost";
import { dismiss } from "./dismissal";
import { openOneOf } from "./files";
import type { PasteInto } from "./paste";
import { openPlan } from "./planFiles";
import type { SignIn } from "./signIn";
import type { Spotlight } from "./spotlight";
import type { Visits } from "./visits";

export interface Parts {
  spotlight: Spotlight;
  tracker: Tracker;
  visits: Visits;
  pasteInto: PasteInto;
  signIn: SignIn;
}

type Handlers = { [Kind in Intent["kind"]]: (intent: Extract<Intent, { kind: Kind }>, parts: Parts) => unknown };

const HANDLERS: Handlers = {
  openPlanFile({ plan: id, line }, { spotlight }) {
    const plan = spotlight.snapshot.plans.find((one) => one.id === id);
    return plan && openPlan(plan, line);
  },
  openLink: ({ url }) => isWebUrl(url) && vscode.env.openExternal(vscode.Uri.parse(url, true)),
  goToSession: ({ session }, { visits }) => visits.goTo(session),
  resume: ({ session }, { visits }) => visits.resume(session),
  paste: ({ session, text }, { pasteInto }) => pasteInto(session, text),
  dismiss: ({ key }, { tracker }) => dismiss(tracker, key),
  signIn: ({ host }, { signIn }) => signIn.signIn(host),
  pinSubject: ({ subject }, { spotlight }) => spotlight.pin(subject),
  allowHost: ({ url }) => allowHost(url),
  trackPull: ({ url }) => vscode.commands.executeCommand("waypoint.trackPull", url),
  untrackPull: ({ url }) => vscode.commands.executeCommand("waypoint.untrackPull", url),
  copyLink: ({ url }) => vscode.commands.executeCommand("waypoint.copyPullLink", url),
  openFiles: ({ paths }) => openOneOf(paths),
  correctStep: ({ plan, line }) => vscode.commands.executeCommand("waypoint.correctStep", plan, line),
  command: ({ name, plan }) => vscode.commands.executeCommand(`waypoint.${name}`, plan),
  openSettings: ({ setting }) => vscode.commands.executeCommand("workbench.action.openSettings", setting),
};

export function carryOut(intent: Intent, parts: Parts): unknown {
  return (HANDLERS[intent.kind] as (intent: Intent, parts: Parts) => unknown)(intent, parts);
}
