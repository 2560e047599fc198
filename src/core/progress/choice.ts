import * as v from "valibot";
import { pathKey } from "../paths";
import { parsePullUrl, pullKey } from "../pulls/reference";
import { type Deed, StatusSchema } from "./record";

/** Something that the user decided, which holds in every window until it is taken back. */
export const ChoiceSchema = v.variant("kind", [
  v.object({
    kind: v.literal("track"),
    path: v.string(),
    cwd: v.string(),
    session: v.nullable(v.string()),
    at: v.number(),
  }),
  v.object({
    kind: v.literal("trackPull"),
    url: v.string(),
    session: v.nullable(v.string()),
    plan: v.nullable(v.string()),
    at: v.number(),
  }),
  v.object({ kind: v.literal("untrackPull"), url: v.string(), at: v.number() }),
  /** The user overrules a guess. The step is known by its label, else its title. */
  v.object({ kind: v.literal("correct"), plan: v.string(), step: v.string(), status: StatusSchema, at: v.number() }),
  /** Without this, the transcripts would bring the plan back. */
  v.object({ kind: v.literal("forget"), plan: v.string(), at: v.number() }),
  /** `key` is that of what was dismissed. */
  v.object({ kind: v.literal("dismiss"), key: v.string(), at: v.number() }),
]);

export type Choice = v.InferOutput<typeof ChoiceSchema>;

export const trackKey = (path: string): string => `track ${pathKey(path)}`;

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

export function trackingDeeds(choices: readonly Choice[]): Deed[] {
  return choicesOf(choices, "track").map(({ path, cwd, session, at }) => ({
    session,
    slug: null,
    cwd,
    moment: { kind: "tracked", key: trackKey(path), at, path },
  }));
}
