import { styleText } from "node:util";
import { stripControls } from "../core/base/text";
import type { Tone } from "../core/view/viewModel";

export interface Command {
  usage: string;
  summary: string;
  /** Gives the exit code. */
  run(args: string[]): number | Promise<number>;
}

/** A mistake in the arguments, or input that cannot be read. It is printed without a stack, and the exit code is 2. */
export class UsageError extends Error {}

const STYLES = { good: "green", bad: "red", attention: "yellow", busy: "cyan", muted: "dim", strong: "bold" } as const;

export function paint(tone: Tone | "strong", text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(STYLES[tone], text) : text;
}

export const terminalColumns = (): number => process.stdout.columns || Number(process.env.COLUMNS) || 80;

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function jsonOf(value: unknown, indent = 2): string {
  // JSON leaves DEL, the C1 controls and the marks that reorder text raw, and terminals obey them.
  const escaped = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, indent).replace(/[\x7f-\x9f\u2028\u2029\p{Bidi_Control}]/gu, escaped);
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
