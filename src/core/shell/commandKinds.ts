// What a command is for.
import type { SimpleCommand } from "../shell";

const LOOKS =
  /^(?:cd|pushd|popd|ls|cat|head|tail|wc|grep|rg|find|fd|tree|pwd|which|echo|printf|sleep|sort|uniq|cut|jq|awk|diff|stat|file|true|sed -n|git (?:-C \S+ )?(?:status|log|diff|show|branch|blame|grep|rev-parse|ls-files|fetch|add|push)|gh|glab)(?:\s|$)/;
/** These flags make a program that reads into one that writes. */
const WRITING_FLAG = /^(?:find\b.* -(?:exec|execdir|delete)|fd\b.* (?:-[xX]|--exec)|sort\b.* -o|awk -i)\b/s;
const CHANGES_FILES = /^(?:(?:git )?(?:mv|rm)|cp|touch|mkdir|tee|ln|patch|(?:sed|perl)\b.* -\w*i)\b/;

export const lineOf = ({ words }: SimpleCommand): string => words.join(" ");

const isAnyOf = (command: SimpleCommand, ...patterns: RegExp[]): boolean =>
  patterns.some((pattern) => pattern.test(lineOf(command)));

/** The words of a command that name what it changes, and not what it only reads. */
export function targetsOf(command: SimpleCommand): string[] {
  const operands = isAnyOf(command, CHANGES_FILES) ? command.words : [];
  return [...(isAnyOf(command, /^(?:cp|ln) /) ? operands.slice(-1) : operands), ...command.writesTo];
}

export const onlyLooks = (command: SimpleCommand): boolean =>
  isAnyOf(command, LOOKS) && !isAnyOf(command, WRITING_FLAG) && command.writesTo.length === 0;
