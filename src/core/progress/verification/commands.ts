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

function plannedCommand({ first }: ReturnType<typeof pipelinesIn>[number]): PlannedCommand | null {
  const words = wordsOf(first);
  const [program = "", verb = ""] = words;
  const call = checkCallOf(words);
  const isCheck = call !== null && call.kinds?.length !== 0;
  const isProgram = call !== null || SCRIPT.test(program) || (PROGRAM.test(program) && verb !== "");
  // A session's record leaves out what only looks, so it could never say that such a command ran.
  const isLeftOut = onlyLooks({ words, writesTo: [] }) || SETS_UP.test(verb) || words.some((one) => SERVES.test(one));
  if (!isCheck && (!isProgram || isLeftOut)) return null;
  return { words, folder: first.cwd?.startsWith(`${ROOT}/`) ? first.cwd.slice(ROOT.length + 1) : "", isCheck };
}

/** `isWhole`: the script asks for nothing besides these commands. */
export function commandsIn(script: string): { commands: PlannedCommand[]; isWhole: boolean } {
  if (script.length > LONGEST_SCRIPT || PLACEHOLDER.test(script)) return { commands: [], isWhole: false };
  const pipelines = pipelinesIn(script, "bash", ROOT).filter(({ first }) => first.program !== "cd");
  const commands = pipelines.flatMap((pipeline) => plannedCommand(pipeline) ?? []);
  const judgesOutput = script.includes("|") && commands.some(({ isCheck }) => !isCheck);
  return { commands, isWhole: commands.length > 0 && commands.length === pipelines.length && !judgesOutput };
}
