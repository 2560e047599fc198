// Splits a verification section into the texts that each ask for something, by Markdown's structure.
import { namesGroup } from "../../language/instructions";
import type { Block } from "../../plan/blocks";
import { plainText } from "../../plan/inline";
import { splitMarker } from "../../plan/statuses";
import { commandsIn } from "./commands";
import type { Section } from "./sections";

export interface Passage {
  line: number;
  /** As a reader sees it. The user's tick goes by this text. */
  text: string;
  /** Its commands are among the code spans of this. */
  markdown: string;
  /** The plan's own box is ticked. */
  checked: boolean;
}

const WORDS_OF_A_LABEL = 3;
const WORDS = new Intl.Segmenter("en", { granularity: "word" });
/** Japanese writes its particles and endings in hiragana, and the segmenter takes each for a word. */
const CONTENT = /(?!\p{Script=Hiragana})\p{L}/u;
const SHELL_FENCE = /[`~] *(?:(?:ba|z)?sh|shell|console|powershell|pwsh|text)?$/i;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
const BOLD = /^(\*\*|__)[^*_]+\1$/;

/** Counts in any script, with or without spaces between words. */
export const hasAtMostWords = (text: string, most: number): boolean =>
  text.length < 100 && [...WORDS.segment(text)].filter(({ segment }) => CONTENT.test(segment)).length <= most;

/** A few words that only name what follows them, such as `Automated:`. */
export const isShortLabel = (text: string): boolean => hasAtMostWords(text, WORDS_OF_A_LABEL);

function passageOf(line: number, markdown: string): Passage {
  const { status, rest } = splitMarker(plainText(markdown));
  return { line, text: rest.replace(/:$/, ""), markdown: splitMarker(markdown).rest, checked: status === "done" };
}

/** Each line stands alone, but for a `cd` on a line of its own and a line that is continued. */
function scriptPassages(lines: readonly string[], firstLine: number): Passage[] {
  let [move, continued] = ["", ""];
  // A line may open with a prompt, or with a label as in `lint: cargo clippy`.
  const scriptOf = (text: string): string => text.trim().replace(/^(?:\$|[\w-]+:) +/, "");
  return lines.flatMap((written, index) => {
    const whole = `${continued}${written.trim()}`;
    continued = whole.endsWith("\\") && lines[index + 1]?.trim() ? whole.slice(0, -1) : "";
    if (continued !== "" || whole.startsWith("#!")) return [];
    const [, code = "", comment = ""] = /^(.*?)(?:(?:^|\s)#+(?:\s|$)(.*))?$/s.exec(whole) ?? [];
    const script = scriptOf(code);
    const moves = /^cd [^\s;&]+$/.test(script);
    if (moves) move += `${script} && `;
    const place = { line: firstLine + index, checked: false };
    if (script === "" || moves) {
      const headsCommand = !lines[index - 1]?.trim() && commandsIn(scriptOf(lines[index + 1] ?? "")).isWhole;
      return headsCommand && isShortLabel(comment) ? [] : { ...place, text: comment, markdown: comment };
    }
    const markdown = `\`${script.startsWith("cd ") ? script : move + script}\` ${comment && `# ${comment}`}`;
    return { ...place, text: whole.replace(/^\$ +/, ""), markdown };
  });
}

/** A table gives each row but its header. */
function paragraphPassages(line: number, markdown: string): Passage[] {
  const rows = markdown.split("\n");
  const rule = rows.findIndex((row, index) => index > 0 && TABLE_RULE.test(row));
  if (rule === -1) return [passageOf(line, markdown)];
  const cellsOf = (row: string): string[] =>
    row.split(/(?<!\\)\|/).flatMap((cell) => cell.trim().replaceAll("\\|", "|") || []);
  return [
    passageOf(line, rows.slice(0, rule - 1).join("\n")),
    ...rows.slice(rule + 1).map((row, index) => passageOf(line + rule + 1 + index, cellsOf(row).join(" · "))),
  ];
}

function isLabel(block: Block & { markdown: string }, before: Block | undefined, next: Block | undefined): boolean {
  const text = plainText(block.markdown);
  if (next === undefined || !isShortLabel(text) || /`|^\[.\]/.test(block.markdown)) return false;
  if (block.kind === "heading") return next.kind !== "heading" || next.depth > block.depth;
  const leadsOn = /[:：]$/.test(text) || namesGroup(text);
  if (before?.kind === "item") return leadsOn && next.line <= before.endLine;
  if (next.kind === "paragraph") return leadsOn && !next.markdown.startsWith("**");
  return next.kind !== "heading" && (leadsOn || BOLD.test(block.markdown));
}

/** All the text of the blocks, but for labels, tables' headers and HTML's tags and comments. */
export function passagesOf(blocks: readonly Block[], lines: readonly string[]): Passage[] {
  const passages = blocks.flatMap((block, index): Passage[] => {
    const { line, endLine } = block;
    const next = blocks[index + 1];
    if (block.kind === "heading" || block.kind === "paragraph")
      return isLabel(block, blocks[index - 1], next) ? [] : paragraphPassages(line, block.markdown);
    if (block.kind === "fence") {
      const code = lines.slice(line, block.lastCodeLine);
      if (SHELL_FENCE.test(lines[line - 1]?.trimEnd().slice(-20) ?? "")) return scriptPassages(code, line + 1);
      return [{ ...passageOf(line, `\`\` ${code.join(" ")} \`\``), markdown: "" }];
    }
    // An item and a quote hold blocks of their own. What remains is HTML, or code that is indented.
    if (block.kind === "item" || (next && next.line <= endLine)) return [];
    const source = lines.slice(line - 1, endLine);
    if (!source[0]?.trimStart().startsWith("<")) return scriptPassages(source, line);
    return [passageOf(line, source.join(" ").replace(/<!--.*?(?:-->|$)|<[^<>]*>/g, " "))];
  });
  return passages.filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}

/** The tables and labels among the blocks, each as one text with the lines that it covers. Format 1 stored ticks on these. */
export function groupsIn(blocks: readonly Block[]): (Section & { text: string })[] {
  return blocks.flatMap((block, index) => {
    if (block.kind !== "heading" && block.kind !== "paragraph") return [];
    const [before, next] = [blocks[index - 1], blocks[index + 1]];
    const isTable = block.markdown.split("\n").some((row) => TABLE_RULE.test(row));
    const covered = isTable ? block : isLabel(block, before, next) && (before?.kind === "item" ? before : next);
    return covered
      ? { line: block.line, endLine: covered.endLine, text: passageOf(block.line, block.markdown).text }
      : [];
  });
}
