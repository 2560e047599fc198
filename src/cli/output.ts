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

export function printJson(value: unknown): void {
  // JSON leaves DEL and the C1 controls raw, and some terminals obey them.
  const escaped = (control: string): string => `\\u00${control.charCodeAt(0).toString(16)}`;
  print(JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, escaped));
}

export function warn(problem: string): void {
  process.stderr.write(`waypoint: ${stripControls(problem)}\n`);
}
