import type { Worker } from "node:worker_threads";
import type * as vscode from "vscode";
import type { Parts } from "../intents";
import { forgeHosts } from "../settings";
import { SignIn } from "../signIn";
import { createTracker, keepFresh } from "../tracker";

export interface Reading extends Pick<Parts, "tracker" | "signIn"> {
  firstSnapshot: Promise<unknown>;
}

export function startReading({ subscriptions, secrets }: vscode.ExtensionContext, newThread: () => Worker): Reading {
  const signIn = new SignIn(secrets, () => forgeHosts().hosts);
  const tracker = createTracker(newThread, signIn);
  subscriptions.push(signIn, tracker, keepFresh(tracker, signIn));
  return { tracker, signIn, firstSnapshot: new Promise((resolve) => subscriptions.push(tracker.subscribe(resolve))) };
}
