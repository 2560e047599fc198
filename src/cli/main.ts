import { version } from "../../package.json";
import { messageOf, stripControls } from "../core/base/text";
import { codeOf } from "../system/errors";
import { type Command, print, UsageError } from "./command";
import { companionCommand } from "./companion";
import { doctorCommand } from "./doctor";
import { gateCommand } from "./gate";
import { conformCommand, lintCommand, planCommand } from "./plan";
import { receiptCommand } from "./receipt";
import { searchCommand } from "./search";
import { sessionsCommand } from "./sessions";
import { statusCommand } from "./status";
import { whyCommand } from "./why";

const COMMANDS = new Map<string, Command>([
  ["status", statusCommand],
  ["sessions", sessionsCommand],
  ["search", searchCommand],
  ["receipt", receiptCommand],
  ["why", whyCommand],
  ["plan", planCommand],
  ["lint", lintCommand],
  ["conform", conformCommand],
  ["gate", gateCommand],
  ["companion", companionCommand],
  ["doctor", doctorCommand],
]);

const describe = ({ usage, summary }: Command): string => `  waypoint ${usage}\n      ${summary}`;
const help = (commands: Iterable<Command>): string => ["Usage:", ...[...commands].map(describe)].join("\n");
const isHelp = (arg: string): boolean => arg === "--help" || arg === "-h";

async function main([name = "", ...args]: string[]): Promise<number> {
  const command = COMMANDS.get(name);
  if (name === "--version") print(version);
  else if (isHelp(name)) print(help(COMMANDS.values()));
  else if (!command)
    throw new UsageError(`${name ? `unknown command "${name}"` : "no command"}\n${help(COMMANDS.values())}`);
  else if (args.some(isHelp)) print(help([command]));
  else return run(command, args);
  return 0;
}

/** Node's message names the wrong option, but not the right ones. */
async function run(command: Command, args: string[]): Promise<number> {
  try {
    return await command.run(args);
  } catch (error) {
    if (!codeOf(error)?.startsWith("ERR_PARSE_ARGS")) throw error;
    throw new UsageError(`${messageOf(error)}\n${help([command])}`);
  }
}

function explain(error: Error): string {
  return stripControls((error instanceof UsageError ? error.message : error.stack) ?? String(error));
}

// `waypoint status | head` closes the pipe early, which is no error.
process.stdout.on("error", (error) => process.exit(codeOf(error) === "EPIPE" ? 0 : 2));

main(process.argv.slice(2)).then(
  (code) => {
    process.exitCode = code;
  },
  (error: Error) => {
    process.stderr.write(`waypoint: ${explain(error)}\n`);
    process.exitCode = 2;
  },
);
