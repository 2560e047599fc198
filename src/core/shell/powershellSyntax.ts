// Splits a PowerShell script into its commands, in one pass. Expressions are read only for the commands inside them.

import { type Operator, SCRIPT_LIMIT, type ShellWord } from "./commands";

export type Statement =
  | { kind: "command"; name: ShellWord; args: ShellWord[]; writesTo: string[]; followedBy: Operator }
  /** `value` is null when it has to be computed. */
  | { kind: "assignment"; variable: string; value: string | null }
  /** As in `"text" > file`. */
  | { kind: "expression"; writesTo: string[] };

export interface Script {
  /** In the order in which they run: what is inside a command's brackets comes before it. */
  statements: Statement[];
  /** False when a quote or bracket has no partner, or the script is past a limit. */
  complete: boolean;
}

const NESTING_LIMIT = 50;
/** Each statement may copy the folder or the variables. */
const STATEMENT_LIMIT = 1000;

// Each pattern matches at the current position only. PowerShell takes typographic quotes for plain ones.
const BLANK = /[^\S\r\n]+|`(?:\r\n?|\n)|<#.*?(?:#>|$)|#[^\r\n]*/sy;
const SEPARATOR = /[;|\r\n]|&&/y;
const OPERATOR = /\|\|?|&&/y;
const STATEMENT_END = /[;|&\r\n)}]|$/y;
const WORD_END = /[\s;|&(){}]|`[\r\n]|$/y;
const CLOSER = /[)}]/y;
const OPENER = /[$@]?\(|@?\{/y;
const CALL_OPERATOR = /&|\.(?=\s)/y;
const ASSIGNMENT = /(?:\[[\w.]+(?:\[\])?\] ?)?\$\{?([\w:.]+)\}?[ \t]*([-+*/]?)=/y;
const KEYWORD =
  /(?:if|elseif|else|switch|default|for|foreach|while|do|until|try|catch|finally|trap|param|begin|process|end|function|filter|class|enum|exit|throw|return|break|continue)(?![^\s;(){}])/iy;
const EXPRESSION_START = /[$@"'‘’“”([{!,+-]|\d+(?![\w-])/y;
const REDIRECTION = /[1-6*]?>(?:&[12]|>)?/y;
const HERE_STRING = /@(["'])[ \t]*(?:\r\n?|\n)/y;
const SINGLE_QUOTE = /['‘’]/y;
const DOUBLE_QUOTE = /["“”]/y;
const VARIABLE = /\$(?:[\w:?]+|\{[^}]*\}?)/y;
const SUBEXPRESSION = /\$\(/y;
const SPLAT = /@\w+/y;
const ESCAPE = /`(.?)/sy;
const PLAIN = /[\w\\/.:=-]+|./sy;

const DEFINES = /^(?:function|filter|class|enum)$/i;
const ESCAPED: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

const literal = (text: string): ShellWord => ({ text, literal: true });
const expanded = (text: string): ShellWord => ({ text, literal: false });
const joined = (parts: readonly ShellWord[]): ShellWord => ({
  text: parts.map(({ text }) => text).join(""),
  literal: parts.every((part) => part.literal),
});

class Parser implements Script {
  statements: Statement[] = [];
  complete = true;
  private position = 0;
  private depth = 0;

  constructor(private readonly source: string) {
    this.readStatements("");
  }

  private peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.position;
    return pattern.exec(this.source);
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    const match = this.peek(pattern);
    this.position += match?.[0].length ?? 0;
    return match;
  }

  private skipBlanks(): void {
    while (this.take(BLANK));
  }

  /** Asked by whatever still lacks its closing sign, so running out of text makes the script incomplete. */
  private runsOut(): boolean {
    if (this.position < this.source.length) return false;
    this.complete = false;
    return true;
  }

  private readStatements(closer: string): void {
    for (this.skipBlanks(); this.position < this.source.length; this.skipBlanks()) {
      const closed = this.take(CLOSER)?.[0];
      if (closed === closer) return;
      if (closed !== undefined) this.complete = false;
      else if (!this.take(SEPARATOR)) this.readStatement();
    }
    if (closer !== "") this.complete = false;
  }

  private readStatement(): void {
    const [, variable, operator] = this.take(ASSIGNMENT) ?? [];
    this.skipBlanks();
    const start = this.statements.length;
    const keyword = this.take(KEYWORD)?.[0];
    const isCommand = keyword === undefined && (this.take(CALL_OPERATOR) !== null || !this.peek(EXPRESSION_START));
    const isDefinition =
      keyword === undefined ? this.source[this.position] === "{" && !isCommand : DEFINES.test(keyword);
    const { words, writesTo } = this.readWords(keyword !== undefined);
    const [name, ...args] = words;
    if (isDefinition) this.statements.length = start;
    const followedBy = (this.peek(OPERATOR)?.[0] ?? (variable === undefined ? ";" : ")")) as Operator;
    if (isCommand && name) this.statements.push({ kind: "command", name, args, writesTo, followedBy });
    else if (writesTo.length > 0) this.statements.push({ kind: "expression", writesTo });
    if (variable === undefined) return;
    const isPlain = operator === "" && !isCommand && keyword === undefined && args.length === 0;
    const value = name?.literal ? name.text : name?.text.toLowerCase() === "$null" ? "" : null;
    this.statements.push({ kind: "assignment", variable, value: isPlain ? value : null });
  }

  /** After a keyword's block, the next statement needs no separator. */
  private readWords(endsWithBlock: boolean): { words: ShellWord[]; writesTo: string[] } {
    const words: ShellWord[] = [];
    const writesTo: string[] = [];
    let redirected = false;
    for (this.skipBlanks(); !this.peek(STATEMENT_END); this.skipBlanks()) {
      const redirection = this.take(REDIRECTION)?.[0];
      if (redirection !== undefined) {
        redirected = !redirection.includes("&");
        continue;
      }
      const word = this.readWord();
      if (!redirected) words.push(word);
      else if (!/^(?:\$null|nul|\/dev\/null)$/i.test(word.text)) writesTo.push(word.text);
      redirected = false;
      if (endsWithBlock && word.text.startsWith("{")) break;
    }
    return { words, writesTo };
  }

  private readWord(): ShellWord {
    const whole = this.readBrackets(OPENER) ?? this.readHereString() ?? this.readQuoted();
    if (whole) return whole;
    const parts = this.peek(SPLAT) ? [expanded("")] : [];
    do parts.push(this.readQuoted() ?? this.readPart());
    while (!this.peek(WORD_END));
    return joined(parts);
  }

  private readBrackets(pattern: RegExp): ShellWord | null {
    const { position, statements } = this;
    const start = statements.length;
    const opener = this.take(pattern)?.[0];
    if (opener === undefined) return null;
    if (++this.depth > NESTING_LIMIT) this.position = this.source.length;
    this.readStatements(opener.endsWith("(") ? ")" : "}");
    this.depth--;
    // A hash table's keys would pass for commands.
    if (opener === "@{") statements.length = start;
    return expanded(this.source.slice(position, this.position));
  }

  /** A here-string ends only at a line that starts with its quote and `@`. */
  private readHereString(): ShellWord | null {
    const quote = this.take(HERE_STRING)?.[1];
    if (quote === undefined) return null;
    const closer = `\n${quote}@`;
    const end = this.source.indexOf(closer, this.position - 1);
    const text = this.source.slice(this.position, end < 0 ? undefined : end).replace(/\r$/, "");
    if (end < 0) this.complete = false;
    this.position = end < 0 ? this.source.length : end + closer.length;
    return { text, literal: quote === "'" || !/[$`]/.test(text) };
  }

  private readQuoted(): ShellWord | null {
    const quote = [SINGLE_QUOTE, DOUBLE_QUOTE].find((one) => this.take(one));
    if (quote === undefined) return null;
    const parts: ShellWord[] = [];
    while (!this.runsOut()) {
      // A doubled quote stands for one.
      if (this.take(quote) && !this.peek(quote)) break;
      parts.push(quote === SINGLE_QUOTE ? this.readPlain() : this.readPart());
    }
    return joined(parts);
  }

  /** The next piece of a bare word or a double-quoted string. */
  private readPart(): ShellWord {
    const escaped = this.take(ESCAPE)?.[1];
    if (escaped !== undefined) return literal(ESCAPED[escaped] ?? escaped);
    const variable = this.take(VARIABLE)?.[0];
    return variable === undefined ? (this.readBrackets(SUBEXPRESSION) ?? this.readPlain()) : expanded(variable);
  }

  private readPlain(): ShellWord {
    return literal(this.take(PLAIN)?.[0] ?? "");
  }
}

export function parsePowerShell(source: string): Script {
  const script = source.length > SCRIPT_LIMIT ? null : new Parser(source);
  return script && script.statements.length <= STATEMENT_LIMIT ? script : { statements: [], complete: false };
}
