import * as v from "valibot";
import { DEFAULT_SIZE_LIMIT } from "./size";

/** In Waypoint's folder of the config dir. */
export const OPTIONS_FILE = "options.json";

const flag = (fallback: boolean): v.OptionalSchema<v.BooleanSchema<string>, boolean> =>
  v.optional(v.boolean("must be true or false"), fallback);
const path = v.optional(v.string("must be a path"), "");

const OptionsSchema = v.object(
  {
    version: v.optional(v.literal(1, "is not 1, so the file is from a newer Waypoint"), 1),
    sizeLimit: v.optional(v.pipe(v.number("must be a number"), v.minValue(1, "must be 1 or more")), DEFAULT_SIZE_LIMIT),
    teachShape: flag(true),
    guidelines: flag(true),
    guidelinesFile: path,
    delegationModels: v.optional(v.array(v.string("must be text"), "must be a list"), ["opus", "fable", "mythos"]),
    delegationFile: path,
    gate: v.optional(
      v.object({ unchanged: flag(false), appended: flag(false), oversize: flag(false) }, "must be an object"),
      {},
    ),
  },
  "must be an object",
);

/** How plans are to be written. The companion, the extension and the command line share them. */
export type Options = v.InferOutput<typeof OptionsSchema>;

export const DEFAULT_OPTIONS: Options = v.parse(OptionsSchema, {});

/** A missing option has its default. A faulty file gives all the defaults, so that the gate stays off. */
export function parseOptions(text: string, name = OPTIONS_FILE): { options: Options; problem: string | null } {
  const ignored = (cause: string): ReturnType<typeof parseOptions> => ({
    options: DEFAULT_OPTIONS,
    problem: `${name} is ignored: ${cause}.`,
  });
  try {
    const { success, output, issues } = v.safeParse(OptionsSchema, JSON.parse(text.trim() || "{}"));
    return success
      ? { options: output, problem: null }
      : ignored(`${v.getDotPath(issues[0]) ?? "it"} ${issues[0].message}`);
  } catch {
    return ignored("it is not valid JSON");
  }
}
