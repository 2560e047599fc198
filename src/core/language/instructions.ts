// How a plan words what is to be run. Wording that is not known here leaves the item to the user.

const GROUP = /^(?:automat|manual)\w*(?: \w+)?$/i;
const NOT_TO_PASS = /^\W*(?:do not|don't|never)\b|\bfails?\b|\bnon-?zero\b|失敗|失败/i;
const EXIT_CODE =
  /(?:\b(?:(?:should|must) )?exits?(?: with)?(?: exit)?(?: code| status)?|終了コード|退出码)[ :=]*`?(\d{1,3})\b`?/i;
/** `Run npm test`, with no code span and no sentence after it. */
const BARE_COMMAND = /(?<=^run )\w+ (?:run )?(?:test|lint|build|check|typecheck|clippy|vet)[\w:]*(?=\.?$)/i;
/** After a dash or as a comment, a few words that end in a pass, as `all packages compile` and `no type errors` do. */
const SAYS_IT_PASSES =
  /^ *[—–:#-] *(?:[a-z-]+ ){0,3}(?:pass(?:es)?|succeeds?|(?:compile|build)s?(?: correctly| cleanly)?|(?:no|without) (?:[a-z]+ )?errors)\.?$/i;
/** A comment that names the check, as `# the parser's tests` does. */
const NAMES_IT = /^ *# (?:[a-z'-]+ ){0,3}(?:tests?|check|lint)$/i;

/** Whether the words after a check ask for no more than its exit status tells. */
export const restatesCheck = (text: string): boolean => SAYS_IT_PASSES.test(text) || NAMES_IT.test(text);

export const namesGroup = (text: string): boolean => GROUP.test(text);

/** Whether the words around a command forbid it, or expect it to fail. */
export const wantsNoPass = (text: string): boolean => NOT_TO_PASS.test(text);

/** The exit code that a text states, or else 0, and the text without that statement. */
export function splitExitCode(text: string): { exitCode: number; rest: string } {
  return { exitCode: Number(EXIT_CODE.exec(text)?.[1] ?? 0), rest: text.replace(EXIT_CODE, "") };
}

export const withCommandAsCode = (text: string): string => text.replace(BARE_COMMAND, "`$&`");
