import { styleText } from "node:util";
import { stripControls } from "../core/text";
import type { Tone } from "../core/view/panel";

const STYLES = { good: "green", bad: "red", attention: "yellow", busy: "cyan", muted: "dim", strong: "bold" } as const;

export function paint(tone: Tone | "strong", text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(STYLES[tone], text) : text;
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function jsonOf(value: unknown, indent = 2): string {
  // JSON leaves DEL and the C1 controls raw, and some terminals obey them.
  const escaped = (control: string): string => `\\u00${control.charCodeAt(0).toString(16)}`;
  return JSON.stringify(value, null, indent).replace(/[\x7f-\x9f]/g, escaped);
}

export const printJson = (value: unknown): void => print(jsonOf(value));

let isShowingProgress = false;

/** Keeps one line of the terminal up to date. Null clears it. */
export function showProgress(text: string | null): void {
  if (text !== null || isShowingProgress) process.stderr.write(`\r\x1b[K${text ?? ""}`);
  isShowingProgress = text !== null;
}

export function warn(problem: string): void {
  process.stderr.write(`waypoint: ${stripControls(problem)}\n`);
}
