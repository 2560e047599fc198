// Logs what a session does with pull requests. `pullActions.ts` finds their repositories.

import type { PullTarget, RecordedPullAction } from "../pulls/action";
import { CONVENTIONS } from "../pulls/conventions";
import type { ForgeKind } from "../pulls/conventions/conventions";
import { type PullCommand, readPullCommand } from "../pulls/pullCommand";
import { type PullRef, parsePullUrl, pullUrlsIn } from "../pulls/reference";
import { invocationsIn } from "../shell";
import type { Ended, Result, Run } from "./events";
import { isPush } from "./gitWork";
import type { Work } from "./work";
import type { WorkLog } from "./workLog";

type FoundAction = Pick<RecordedPullAction, "target" | "kind">;

const CLIS = Object.values(CONVENTIONS).map(({ cli }) => cli);
const PROGRAM = new RegExp(String.raw`\b(?:git|${CLIS.map(({ program }) => program).join("|")})\b`);
const VERB = new RegExp(String.raw`\s(?:push|${CLIS.map(({ noun }) => noun).join("|")})\b`);
const OWN_LINE = /^(?:url:\t| *)https?:\S+$|"url": ?"[^"]+"/gm;
const URL_FIELD = /"(?:html_|web_)?url": ?"[^"]+"/g;
const ALREADY_EXISTS = /already exists\b[^\n]{0,80}?(?::\s+(https?:\S+)|: !([1-9]\d{0,8}))/;

const numberOf = (target: PullTarget): number => (target.kind === "url" ? target.pull.number : target.number);

function note(log: WorkLog, { target, kind }: FoundAction, startedAt: number, at: number): void {
  const key = JSON.stringify(target);
  const known = log.pullActions.find(
    (one) => one.kind === kind && numberOf(one.target) === numberOf(target) && JSON.stringify(one.target) === key,
  );
  if (known === undefined) log.pullActions.push({ target, kind, startedAt, at, lastAt: at });
  else if (kind === "changed" || kind === "viewed") known.lastAt = at;
}

function actionOn(
  kind: FoundAction["kind"],
  pull: PullRef | number | null,
  { forge, place }: PullCommand,
): FoundAction[] {
  if (pull === null) return [];
  if (typeof pull !== "number") return [{ kind, target: { kind: "url", pull } }];
  return place === null ? [] : [{ kind, target: { kind: "number", forge, number: pull, ...place } }];
}

/** A pipe hides the exit code, so the message counts in any output. */
function isMissing(pull: PullRef | number, forge: ForgeKind, output: string): boolean {
  const number = typeof pull === "number" ? pull : pull.number;
  return [...output.matchAll(CONVENTIONS[forge].cli.notFound)].some(
    ([, said]) => said === undefined || Number(said) === number,
  );
}

function byArgument(command: PullCommand, outcome: Ended): FoundAction[] {
  const { forge, effect, named } = command;
  // Claude Code reports which pull request a command without an argument changed.
  const reported = effect === "changes" && outcome.kind === "done" && outcome.pull !== null ? [outcome.pull] : [];
  return (named ?? reported)
    .filter((pull) => !isMissing(pull, forge, outcome.output))
    .flatMap((pull) => actionOn(effect === "changes" ? "changed" : "viewed", pull, command));
}

function byOutput(commands: readonly PullCommand[], { kind, output }: Ended): FoundAction[] {
  const printers = commands.filter(({ printsUrl }) => printsUrl);
  if (printers.length === 0) return [];
  const creations = printers.filter(({ effect }) => effect === "creates");
  const [, existingUrl = "", existingNumber] = ALREADY_EXISTS.exec(output) ?? [];
  if (creations[0] && existingNumber) return actionOn("changed", Number(existingNumber), creations[0]);
  // An error may quote any address, while a command that got far enough prints its own on a line by itself.
  const printed = kind === "done" ? output : [existingUrl, ...(output.match(OWN_LINE) ?? [])].join("\n");
  let pulls = pullUrlsIn(printed);
  return (creations.length > 0 ? creations : printers.slice(0, 1)).flatMap((command) => {
    const pull = pulls.find(({ forge }) => forge === command.forge) ?? null;
    pulls = pulls.filter(({ url }) => url !== pull?.url);
    const isNew = command.effect === "creates" && pull?.url !== parsePullUrl(existingUrl)?.url;
    return actionOn(isNew ? "created" : "changed", pull, command);
  });
}

const mayActOnPull = (script: string): boolean => VERB.test(script) && PROGRAM.test(script);

export function logBranchWork(log: WorkLog, work: readonly Work[], checkedOut: string | null): void {
  for (const one of work) {
    const branches = one.kind === "commit" ? [one.branch ?? "HEAD"] : one.kind === "command" ? one.pushed : [];
    for (const name of branches.map((branch) => (branch === "HEAD" ? checkedOut : branch)))
      if (name !== null)
        log.branchWork = [...log.branchWork.filter((other) => other.name !== name), { name, at: one.at }];
  }
}

/** A command that failed still counts, since `gh pr checks` fails whenever a check does. */
export function logPullCommands(
  log: WorkLog,
  run: Run,
  result: Result,
  { cwd, startedAt, at }: { cwd: string | null; startedAt: number; at: number },
): void {
  if (result.kind === "rejected" || result.kind === "denied" || !mayActOnPull(run.command)) return;
  const invocations = invocationsIn(run.command, run.shell, cwd);
  const commands = invocations.flatMap((invocation) => readPullCommand(invocation) ?? []);
  const actions = [...byOutput(commands, result), ...commands.flatMap((command) => byArgument(command, result))];
  for (const action of actions) note(log, action, startedAt, at);
  if (result.kind === "done" && (invocations.some(isPush) || commands.some(({ effect }) => effect !== "views")))
    log.pushedAt = at;
}

/** A description may quote other pull requests, so the field that holds the address comes first. */
export function logPullTool(log: WorkLog, kind: "created" | "changed", output: string, at: number): void {
  const [pull] = pullUrlsIn([...(output.match(URL_FIELD) ?? []), output].join("\n"));
  if (pull === undefined) return;
  note(log, { kind, target: { kind: "url", pull } }, at, at);
  log.pushedAt = at;
}

export function logPullLink(log: WorkLog, url: string, at: number): void {
  const pull = parsePullUrl(url);
  if (pull !== null) note(log, { kind: "linked", target: { kind: "url", pull } }, at, at);
}
