// The answer to "Why is this line here?", as words, JSON and a hover's Markdown.

import { asMarkdown } from "../base/escape";
import { baseName } from "../base/paths";
import { clip, isWebUrl, oneLine } from "../base/text";
import { age } from "../base/time";
import type { Origin, Why } from "../history/why";

const LONGEST_PROMPT = 400;
const SHORT_SHA = 7;
const CHECKS = {
  passed: { icon: "$(pass)", text: "Checks passed after it" },
  failed: { icon: "$(error)", text: "Checks failed in that turn" },
  none: { icon: "$(circle-large-outline)", text: "Not checked after it" },
};

/** The only commands that a hover may run. Each takes an `OriginLink`. */
export const HOVER_COMMANDS = {
  "Open turn": "waypoint.openSessionPage",
  "Open diff": "waypoint.why.openDiff",
  Resume: "waypoint.why.resume",
};
export type OriginLink = Pick<Origin, "session" | "turn" | "transcript">;

const joined = (...parts: (string | null | undefined)[]): string => parts.filter(Boolean).join(" · ");
const pullName = (url: string): string => `${url.includes("/merge_requests/") ? "!" : "#"}${baseName(url)}`;
const checksOf = ({ checks }: Origin): { icon: string; text: string } => CHECKS[checks ?? "none"];

export const promptText = ({ prompt }: Origin): string => `“${clip(oneLine(prompt), LONGEST_PROMPT)}”`;

export const whenText = ({ step, turn, at }: Origin, now: number): string =>
  joined(step, `turn ${turn}`, `${age(now - at)} ago`);

export const outcomeText = (origin: Origin): string =>
  joined(checksOf(origin).text, origin.commit?.slice(0, SHORT_SHA), ...origin.pulls.map(pullName));

export function noOriginText({ isUnclear }: Why, subject: "line" | "file"): string {
  if (isUnclear) return "This line is too short or too common to tell who wrote it.";
  return subject === "line" ? "No known session wrote this line." : "No known session changed this file.";
}

export const whyJson = ({ origins, isUnclear }: Why): object => ({
  version: 1,
  origins: origins.map(({ transcript: _, at, ...origin }) => ({ ...origin, at: new Date(at).toISOString() })),
  unclear: isUnclear,
});

/** `encodeURI` leaves parentheses, which would end a Markdown link. */
const link = (label: string, target: string): string =>
  `[${label}](${target.replace(/[()<>\s\\$]/g, (sign) => `%${sign.charCodeAt(0).toString(16).padStart(2, "0")}`)})`;

/** VS Code draws `$(name)` as an icon even behind a backslash. */
const asHoverText = (text: string): string => asMarkdown(text).replaceAll("$(", "$\u200b(");

export function originMarkdown(origin: Origin, now: number): string {
  const { session, turn, transcript, title, commit, pulls } = origin;
  const argument = encodeURIComponent(JSON.stringify([{ session, turn, transcript } satisfies OriginLink]));
  const commands = Object.entries(HOVER_COMMANDS).slice(0, transcript ? undefined : 1);
  const { icon, text } = checksOf(origin);
  return [
    joined(`**${asHoverText(title)}**`, asHoverText(whenText(origin, now))),
    `You: ${asHoverText(promptText(origin))}`,
    joined(
      `${icon} ${text}`,
      commit?.slice(0, SHORT_SHA),
      ...pulls.filter(isWebUrl).map((url) => link(asHoverText(pullName(url)), url)),
    ),
    joined(...commands.map(([label, command]) => link(label, `command:${command}?${argument}`))),
  ].join("\n\n");
}
