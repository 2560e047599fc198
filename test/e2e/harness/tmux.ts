import { execFileSync, spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import { type Home, shellQuote } from "./home";

/** Claude Code in a terminal that no editor has, on a tmux server of its own. */
export class Tmux {
  constructor(private readonly home: Home) {}

  async startClaude(mode: string, prompt?: string): Promise<void> {
    const command = `exec claude --permission-mode ${mode} ${prompt ? shellQuote(prompt) : ""}`;
    this.run("new-session", "-d", "-x", "140", "-y", "200", "-c", this.home.workspace, "sh", "-c", command);
    await this.shows("❯");
  }

  get screen(): string {
    return this.run("capture-pane", "-p", "-J", "-S", "-");
  }

  shows(text: string): Promise<void> {
    return expect.poll(() => this.screen, { intervals: [100] }).toContain(text);
  }

  /** A dialog ignores keys just after it opens, and shows no sign of it. */
  async choose(option: number): Promise<void> {
    await sleep(1500);
    this.run("send-keys", String(option));
  }

  press(key: string): void {
    this.run("send-keys", key);
  }

  /** The companion runs `sleep` while it holds a dialog with no window, which shows that it has seen the last one go. */
  missesWindow(): Promise<void> {
    const children = () => spawnSync("ps", ["-o", "comm=", "--ppid", this.pid], { encoding: "utf8" }).stdout;
    return expect.poll(children, { intervals: [50] }).toContain("sleep");
  }

  /** Claude Code writes to its home as it exits, so the home can be removed only afterwards. */
  async stop(): Promise<void> {
    const { pid } = this;
    this.run("kill-server");
    // An orphan may stay a zombie, which has no command line.
    const commandLine = () => readFile(`/proc/${pid}/cmdline`, "utf8").catch(() => "");
    await expect.poll(commandLine, { message: "Claude Code exits", intervals: [50] }).toBe("");
  }

  private get pid(): string {
    return this.run("display-message", "-p", "#{pane_pid}").trim();
  }

  private run(...args: string[]): string {
    const server = ["-u", "-S", join(this.home.path, "tmux")];
    return execFileSync("tmux", [...server, ...args], { env: this.home.environment, encoding: "utf8" });
  }
}
