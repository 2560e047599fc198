import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import { type PullRef, parsePullUrl, pullLabel, pullUrlsIn } from "../../core/pulls/reference";
import { stateOf } from "../../core/queue/snapshot";
import { pullsOnShow } from "../../core/view/focus";
import { registerCommands, tell } from "../commands";
import type { Model } from "../model/model";

const pullIn = (text: string): PullRef | undefined => pullUrlsIn(text)[0];

async function askForPull(): Promise<string | undefined> {
  const text = await vscode.window.showInputBox({
    title: "Track a pull request",
    prompt: "Paste its URL.",
    // The user may have to fetch the URL from a browser.
    ignoreFocusOut: true,
    validateInput: (typed) => (pullIn(typed) ? null : "That is not the URL of a pull request or a merge request."),
  });
  return pullIn(text ?? "")?.url;
}

async function pickPull({ snapshot, focus }: Model, title: string): Promise<string | undefined> {
  const items = pullsOnShow(focus).map((pull) => ({
    label: `${pullLabel(pull)} ${asLabel(stateOf(snapshot, pull).seen?.title ?? "")}`,
    description: pull.repository,
    url: pull.url,
  }));
  if (items.length === 0) throw new Error("The panel shows no pull request.");
  return (await vscode.window.showQuickPick(items, { title }))?.url;
}

/** Track, untrack and copy. Each takes a pull request's URL from the panel, or else asks for one. */
export function registerPullTracking(model: Model): vscode.Disposable {
  const track = async (url: string): Promise<void> => {
    const { plan, session } = model.focus;
    if (!plan && !session) return tell("A pull request is listed with a plan or a session, and the panel shows none.");
    await model.write("choose", {
      kind: "trackPull",
      url,
      plan: plan?.id ?? null,
      session: session?.id ?? null,
      at: Date.now(),
    });
  };
  const untrack = async (url: string): Promise<void> => {
    await model.write("choose", { kind: "untrackPull", url, at: Date.now() });
    vscode.window.setStatusBarMessage("No longer tracked. Track a Pull Request brings it back.", 5000);
  };
  const copy = async (url: string): Promise<void> => {
    await vscode.env.clipboard.writeText(url);
    vscode.window.setStatusBarMessage("Copied the pull request's link", 3000);
  };
  const command =
    (ask: () => Promise<string | undefined>, act: (url: string) => Promise<void>) =>
    async (given?: unknown): Promise<void> => {
      // A view's menu passes an object of its own.
      const pull = parsePullUrl(typeof given === "string" ? given : ((await ask()) ?? ""));
      if (pull) await act(pull.url);
    };
  return registerCommands({
    trackPull: command(askForPull, track),
    untrackPull: command(() => pickPull(model, "Stop tracking a pull request"), untrack),
    copyPullLink: command(() => pickPull(model, "Copy a pull request's link"), copy),
  });
}
