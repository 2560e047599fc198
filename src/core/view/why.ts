// The answer to "Why is this line here?", as words, JSON and a hover's Markdown.

import { asMarkdown } from "../base/escape";
import { clip, oneLine, shortSha } from "../base/text";
import { ago } from "../base/time";
import type { Origin, Why } from "../history/why";
import { type PullRef, parsePullUrl, pullKey, pullLabel } from "../pulls/reference";
import { needLabel, type PullState } from "../pulls/state";
import { kindsText } from "../receipt/verdict";

const LONGEST_PROMPT = 400;
const CHECK_ICONS = { passed: "$(pass)", failed: "$(error)", none: "$(circle-large-outline)" };
const ONLY_MOVED = "This turn only moved or indented the line.";

/** What the window has heard from the forges, by `pullKey`. */
type KnownPulls = ReadonlyMap<string, PullState>;

/** The only commands that a hover may run. Each takes an `OriginLink`. */
export const HOVER_COMMANDS = {
  "Open turn": "waypoint.openSessionPage",
  "Open diff": "waypoint.why.openDiff",
  Resume: "waypoint.why.resume",
};
export type OriginLink = Pick<Origin, "session" | "turn" | "transcript">;

const joined = (...parts: (string | null | undefined)[]): string => parts.filter(Boolean).join(" · ");
const checksText = ({ checks, checkKinds }: Origin): string =>
  checks === null ? "Not checked after it" : `${kindsText(checkKinds)} ${checks} after it`;

function pullTexts({ pulls }: Origin, known: KnownPulls | undefined, nameOf: (pull: PullRef) => string): string[] {
  return pulls
    .flatMap((url) => parsePullUrl(url) ?? [])
    .map((pull) => {
      const need = known?.get(pullKey(pull))?.seen?.need;
      return need ? `${nameOf(pull)} ${needLabel(need.name)}` : nameOf(pull);
    });
}

export const promptText = ({ prompt }: Origin): string => `“${clip(oneLine(prompt), LONGEST_PROMPT)}”`;

export const whenText = ({ step, turn, at }: Origin, now: number): string =>
  joined(step, `turn ${turn}`, ago(now - at));

export const outcomeText = (origin: Origin, known?: KnownPulls): string =>
  joined(checksText(origin), origin.commit && shortSha(origin.commit), ...pullTexts(origin, known, pullLabel));

export const caveatsOf = ({ onlyMoved }: Origin): string[] => (onlyMoved ? [ONLY_MOVED] : []);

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

export function originMarkdown(origin: Origin, now: number, known: KnownPulls): string {
  const { session, turn, transcript, title, step, at, commit, checks } = origin;
  const argument = encodeURIComponent(JSON.stringify([{ session, turn, transcript } satisfies OriginLink]));
  const commands = Object.entries(HOVER_COMMANDS).slice(0, transcript ? undefined : 1);
  return [
    ...caveatsOf(origin),
    joined(`**${asHoverText(title)}**`, step && asHoverText(step), ago(now - at)),
    `You: ${asHoverText(promptText(origin))}`,
    joined(
      `${CHECK_ICONS[checks ?? "none"]} ${checksText(origin)}`,
      commit && shortSha(commit),
      ...pullTexts(origin, known, (pull) => link(asHoverText(pullLabel(pull)), pull.url)),
    ),
    joined(...commands.map(([label, command]) => link(label, `command:${command}?${argument}`))),
  ].join("\n\n");
}
