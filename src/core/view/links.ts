import { mentionsIn, type PullMention, type PullRef, pullLabel } from "../pulls/reference";
import type { PanelCommand } from "./intent";
import type { Action, Phrase } from "./panel";

export const isWebUrl = (url: string): boolean => /^https?:\/\//i.test(url);

export const link = (label: string, url: string): Action => ({ label, intent: { kind: "openLink", url } });

export const pullLink = (pull: PullRef): Action => link(pullLabel(pull), pull.url);

/** The pull request that a mention means, among those that the plan or session is known to have. */
export function knownPull(mention: PullMention, known: readonly PullRef[]): PullRef | undefined {
  if (mention.kind === "url") return mention.pull;
  const { forge, number, repository } = mention;
  return known.find(
    (pull) =>
      pull.forge === forge &&
      pull.number === number &&
      pull.repository.toLowerCase() === (repository ?? pull.repository).toLowerCase(),
  );
}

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
