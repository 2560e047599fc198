// VS Code reads markup in places that look like plain text. These keep foreign text from being read that way.
import { maskSecrets } from "./secrets";
import { oneLine, stripControls } from "./text";

/** For the status bar and pickers, where `$(name)` draws an icon. */
export const asLabel = (text: string): string => oneLine(text).replaceAll("$(", "$\u200b(");

/** For notifications, where `[text](command:…)` becomes a link that runs a command. */
export const asMessage = (text: string): string => oneLine(text).replaceAll("](", "]\u200b(");

/** Masked before any escaping, which would hide a secret's shape. */
const maskedLine = (text: string): string => oneLine(maskSecrets(stripControls(text)));

/** GitLab closes a whole list of issues after one keyword. */
const FROM_CLOSING_KEYWORD = /\b(?:clos|fix|resolv|implement).*/i;

/** For Markdown that is pasted into a forge or a chat, where `@name` would notify someone and `Fix #12` close an issue. */
export const asMarkdown = (text: string): string =>
  maskedLine(text)
    .replace(/[\\`*_[\]<>|~&#!$]/g, "\\$&")
    .replace(/^(\d*)([-+.)=])/, "$1\\$2")
    .replace(/@(?=\w)|:(?=\/\/)|(?<=\bwww)\./gi, "$&\u200b")
    .replace(FROM_CLOSING_KEYWORD, (rest) => rest.replace(/(?:#|\bGH-)(?=\d)/gi, "$&\u200b"));

/** A code span in Markdown, with a fence that the text cannot close. */
export function asCode(text: string): string {
  const line = maskedLine(text);
  const longest = (line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longest + 1);
  return longest === 0 ? `\`${line}\`` : `${fence} ${line} ${fence}`;
}
