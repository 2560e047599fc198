import { knownPull, mentionsIn, type PullRef, pullLabel } from "../pulls/reference";
import type { PanelCommand } from "./intent";
import type { Action, Phrase } from "./viewModel";

export const link = (label: string, url: string): Action => ({ label, intent: { kind: "openLink", url } });

export const pullLink = (pull: PullRef): Action => link(pullLabel(pull), pull.url);

/** Links each `#41` in a text that is one of the known pull requests. */
export function withPullLinks(text: string, known: readonly PullRef[]): Phrase {
  return text
    .split(/((?<![\w/])[#!]\d+\b)/)
    .filter(Boolean)
    .map((part) => {
      const pull = /^[#!]\d+$/.test(part) ? mentionsIn(part).map((mention) => knownPull(mention, known))[0] : undefined;
      return pull ? pullLink(pull) : part;
    });
}

export const command = (label: string, name: PanelCommand, plan?: string): Action => ({
  label,
  intent: plan === undefined ? { kind: "command", name } : { kind: "command", name, plan },
});
