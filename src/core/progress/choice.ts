import { storedPathKey } from "../base/paths";
import type { StepStatus } from "../plan/plan";
import { parsePullUrl, pullKey } from "../pulls/reference";
import type { HistoryEntry } from "./record";

/** Something that the user decided, which holds in every window until it is taken back. */
export type Choice = { at: number } & (
  | { kind: "track"; path: string; cwd: string; session: string | null }
  | { kind: "trackPull"; url: string; session: string | null; plan: string | null }
  | { kind: "untrackPull"; url: string }
  /** The user overrules a guess. The step is known by its id. */
  | { kind: "correct"; plan: string; step: string; status: StepStatus }
  /** Forgetting is remembered, or else the transcripts would bring the plan back. */
  | { kind: "forget"; plan: string }
  /** `key` is that of what was dismissed. */
  | { kind: "dismiss"; key: string }
);

export const trackKey = (path: string): string => `track ${storedPathKey(path)}`;

export const dismissKey = (key: string): string => `dismiss ${key}`;

export const correctionKey = (plan: string, step: string): string => `correct ${plan} ${step}`;

/** A choice replaces an earlier one with the same key. */
export function choiceKey(choice: Choice): string {
  switch (choice.kind) {
    case "track":
      return trackKey(choice.path);
    case "trackPull":
    case "untrackPull": {
      const pull = parsePullUrl(choice.url);
      return `pull ${pull ? pullKey(pull) : choice.url}`;
    }
    case "correct":
      return correctionKey(choice.plan, choice.step);
    case "forget":
      return `forget ${choice.plan}`;
    case "dismiss":
      return dismissKey(choice.key);
  }
}

export const choicesOf = <Kind extends Choice["kind"]>(
  choices: readonly Choice[],
  kind: Kind,
): Extract<Choice, { kind: Kind }>[] =>
  choices.filter((choice): choice is Extract<Choice, { kind: Kind }> => choice.kind === kind);

export function trackingEntries(choices: readonly Choice[]): HistoryEntry[] {
  return choicesOf(choices, "track").map(({ path, cwd, session, at }) => ({
    session,
    planName: null,
    cwd,
    event: { kind: "tracked", key: trackKey(path), at, path },
  }));
}

/** The corrections of a plan's steps, and all choices about pull requests. */
export const choicesAbout = (plan: string, choices: readonly Choice[]): Choice[] =>
  choices.filter((choice) => (choice.kind === "correct" ? choice.plan === plan : "url" in choice));
