// What a prompt, command or skill asks the agent to do with a plan. The words are known in English only.

import { baseName, markdownPathsIn, pathKey } from "../base/paths";
import { stepsOrderedIn } from "./claims";

/** What the turn's prompt, command and skills ask for. */
export interface PromptRequest {
  /** The names of the Markdown files in it, in lower case. */
  names: string[];
  /** The steps that it limits the work to, each as in `phase 2`. */
  steps: string[];
  /** A command or a skill runs, or the prompt speaks of a plan, so the agent may have to find the file. */
  seeksPlan: boolean;
  /** A command or a skill that carries out plans runs, so the file may have any name. */
  runsPlan: boolean;
  intent: "carry out" | "review" | "unknown";
}

const LEAD_READ = 200;
const REQUEST_READ = 4000;

/** Stands for a Markdown file's path, whose own words, as in `audit-log.md`, ask for nothing. */
const FILE = "□";
/** An order that is forbidden, or is for another time, is none. */
const NOT_NOW = String.raw`(?<!(?:\bnot|n['’]t|\bnever|\bwithout|\bbefore(?: i| we)?|\b(?:i|we)(?:['’]ll| will)) )`;
const ORDERS = [
  "implement(?:ing)?|execut(?:e|ing)|carry (?:out|on)|apply|work (?:through|on)|go ahead|proceed|continue|resume",
  "(?:do|build) it|(?:do|start|finish) (?:with )?(?:the )?(?:next )?(?:phase|step|task)",
  `(?:do|run|build|complete|finish) (?:(?:what|is|all|everything|the|plan|phases|steps|tasks|in|of|from) ){0,6}${FILE}`,
  String.raw`follow (?:\w+ ){0,3}(?:plan|steps|tasks|instructions|spec|it|${FILE})`,
  "dev-story|driven-development|bmad-build",
];
const CARRY_OUT = new RegExp(
  String.raw`${NOT_NOW}\b(?:${ORDERS.join("|")})(?!\w)|^\s*(?:${FILE}|ok,?)? ?go\W*$|^\s*${FILE}\s*$`,
  "i",
);
/** A plan that is written "for me to review" is no review of the agent's. */
const REVIEW =
  /\b(?:(?<!\b(?:me|us) to |\bmy )review|verif|validat|audit|describ|summar|explain|critique)|(?:\bnot|n['’]t) (?:implement|execute) (?:it|this|anything|yet)\b/i;
const PLAN_WORDS = /\b(?:plans?|phases?|tasks?|steps?|story|spec|todos?|roadmap|checklist)\b/i;
const ASSENT = /^\s*(?:yes|yeah|yep|sure|ok|okay)(?:,? please)?\W*$/i;

const intentOf = (words: string): PromptRequest["intent"] =>
  CARRY_OUT.test(words) ? "carry out" : REVIEW.test(words) ? "review" : "unknown";

export const nameOf = (path: string): string => baseName(pathKey(path)).toLowerCase();

/** A bare yes orders what the agent has just proposed. */
function intentOfPrompt(words: string, paths: readonly string[], lead: string): PromptRequest["intent"] {
  if (ASSENT.test(words)) return CARRY_OUT.test(lead.slice(-LEAD_READ)) ? "carry out" : "unknown";
  const blanked = paths.reduce((text, path) => text.replaceAll(path, FILE), words);
  return intentOf(blanked.replace(new RegExp(`[@"'\`]{1,2}${FILE}["'\`]?`, "g"), FILE));
}

/** `lead` is what the agent said last. */
export function requestIn(prompt: string, lead: string): PromptRequest {
  const words = prompt.slice(-REQUEST_READ);
  const command = /^\/[\w:.-]+(?!\S)/.exec(prompt)?.[0];
  const paths = markdownPathsIn(prompt);
  const names = paths.map(nameOf);
  const ofCommand = intentOf(command ?? "");
  return {
    names,
    steps: stepsOrderedIn(words),
    seeksPlan: command !== undefined || PLAN_WORDS.test(words),
    runsPlan: ofCommand === "carry out",
    intent: ofCommand === "unknown" ? intentOfPrompt(words, paths, lead) : ofCommand,
  };
}

export const withSkill = (request: PromptRequest, skill: string): PromptRequest =>
  intentOf(skill) === "carry out"
    ? { ...request, seeksPlan: true, runsPlan: true, intent: "carry out" }
    : { ...request, seeksPlan: true };
