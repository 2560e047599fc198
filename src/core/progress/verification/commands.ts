// Tells the commands in a plan's text from its other code.
import { checkCallOf } from "../../checks/checkCall";
import { pipelinesIn, wordsOf } from "../../checks/pipelines";
import { onlyLooks } from "../../shell/commandKinds";

/** One program that a plan says to run. */
export interface PlannedCommand {
  words: string[];
  /** What a `cd` before it names, from the project's folder. Empty without one. */
  folder: string;
  /** A test, lint, type or build command. */
  isCheck: boolean;
}

const LONGEST_SCRIPT = 1000;
const PROGRAM =
  /^(?:npm|npx|pnpm|yarn|bunx?|deno|node|tsx|python3?|uvx?|poetry|cargo|go|make|just|mise|task|docker|kubectl|terraform|dotnet|mvn|gradle|swift|flutter|dart|mix|bundle|rake|rails|ruby|php|composer|bash|sh|pwsh|curl)$/;
const SCRIPT = /^(?:\.{1,2}|bin|scripts)\/(?:[\w.-]+\/)*[\w-]+(?:\.(?:sh|ps1|py))?$/;
/** A server never passes: it is started for someone to look at. */
const SERVES = /^(?:dev|start|serve|server|runserver|preview|watch|--watch|up)(?::|$)/;
const SETS_UP = /^(?:install|i|ci|add|sync)$/;
const PLACEHOLDER = /<[\w -]+>|…/;
/** Stands for the project's folder. */
const ROOT = "/project";

export function commandsIn(script: string): PlannedCommand[] {
  if (script.length > LONGEST_SCRIPT || PLACEHOLDER.test(script)) return [];
  return pipelinesIn(script, "bash", ROOT).flatMap(({ first }) => {
    const words = wordsOf(first);
    const [program = "", verb = ""] = words;
    const call = checkCallOf(words);
    const isCheck = call !== null && call.kinds?.length !== 0;
    const isProgram = call !== null || SCRIPT.test(program) || (PROGRAM.test(program) && verb !== "");
    // A session's record leaves out what only looks, so it could never say that such a command ran.
    const isLeftOut = onlyLooks({ words, writesTo: [] }) || SETS_UP.test(verb) || words.some((one) => SERVES.test(one));
    if (!isCheck && (!isProgram || isLeftOut)) return [];
    return { words, folder: first.cwd?.startsWith(`${ROOT}/`) ? first.cwd.slice(ROOT.length + 1) : "", isCheck };
  });
}

/** In a block of code each line stands alone, but for a `cd` on a line of its own. */
export function commandsInBlock(lines: readonly string[]): (PlannedCommand & { offset: number })[] {
  let [move, continued] = ["", ""];
  return lines.flatMap((line, offset) => {
    const text = `${continued}${line.trim()}`;
    continued = text.endsWith("\\") ? text.slice(0, -1) : "";
    if (continued !== "") return [];
    // A prompt, or a label as in `lint: cargo clippy`.
    const script = text.replace(/^(?:\$|[\w-]+:) +/, "");
    if (/^cd [^\s;&]+$/.test(script)) move += `${script} && `;
    return commandsIn(script.startsWith("cd ") ? script : move + script).map((command) => ({ ...command, offset }));
  });
}
