import * as v from "valibot";
import { pathKey } from "../paths";
import type { Deed } from "./record";

/** Something that the user decided, which holds in every window until it is taken back. */
export const ChoiceSchema = v.variant("kind", [
  v.object({
    kind: v.literal("track"),
    path: v.string(),
    cwd: v.string(),
    session: v.nullable(v.string()),
    at: v.number(),
  }),
]);

export type Choice = v.InferOutput<typeof ChoiceSchema>;

export const trackKey = (path: string): string => `track ${pathKey(path)}`;

/** A choice replaces an earlier one with the same key. */
export function choiceKey(choice: Choice): string {
  return trackKey(choice.path);
}

export function trackingDeeds(choices: readonly Choice[]): Deed[] {
  return choices.map(({ path, cwd, session, at }) => ({
    session,
    slug: null,
    cwd,
    moment: { kind: "tracked", key: trackKey(path), at, path },
  }));
}
