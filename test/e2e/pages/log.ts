import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";

/** Waypoint's output channel, which tells what the page cannot: that the extension has heard or decided something. */
export class Log {
  constructor(private readonly folder: string) {}

  /** The lines with `part`, over all of the window's extension hosts, oldest first. */
  lines(part: string): string[] {
    return readdirSync(this.folder, { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith("Waypoint.log"))
      .flatMap((name) => readFileSync(join(this.folder, name), "utf8").split("\n"))
      .filter((line) => line.includes(part))
      .sort();
  }

  /** Runs `action`, and waits for a new line with `part`. */
  async expectAfter(part: string, action: () => unknown): Promise<void> {
    const before = this.lines(part).length;
    await action();
    await expect
      .poll(() => this.lines(part).length, { message: `the log says "${part}"`, intervals: [50] })
      .toBeGreaterThan(before);
  }
}
