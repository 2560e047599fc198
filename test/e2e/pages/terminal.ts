import { expect, type Locator, type Page } from "@playwright/test";
import type { Log } from "./log";
import type { Palette } from "./palette";

/** One integrated terminal. Only the active one can be read or typed into, so `show` it after using another. */
export class Terminal {
  readonly screen: Locator;

  private constructor(
    private readonly page: Page,
    private readonly palette: Palette,
    private readonly log: Log,
    private readonly position: number,
  ) {
    this.screen = page.locator(".terminal-wrapper.active .xterm-rows").first();
  }

  static async open(page: Page, palette: Palette, log: Log, position: number): Promise<Terminal> {
    const terminal = new Terminal(page, palette, log, position);
    await palette.run("Terminal: Create New Terminal");
    await expect(terminal.screen).toHaveText(/^\s*\S+\s\$\s*$/);
    return terminal;
  }

  async show(): Promise<void> {
    await this.palette.run("Terminal: Switch Active Terminal");
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: `${this.position}: ` }).click();
    await expect
      .poll(() => this.log.lines("The user turned to terminal").at(-1), { intervals: [50] })
      .toContain(`terminal ${this.position}.`);
  }

  async startClaude(mode: "plan" | "default", ...flags: string[]): Promise<void> {
    await this.enter(["claude --permission-mode", mode, ...flags].join(" "));
    await expect(this.screen).toContainText("❯", { timeout: 90_000 });
  }

  /** Types a shell command or a prompt. */
  async enter(text: string): Promise<void> {
    await this.type(text);
    await this.page.keyboard.press("Enter");
  }

  async type(text: string): Promise<void> {
    await this.focus();
    await this.page.keyboard.insertText(text);
    // Claude Code takes an Enter that arrives together with the text as part of a paste.
    await expect(this.screen).toContainText(text);
  }

  async press(key: string): Promise<void> {
    await this.focus();
    await this.page.keyboard.press(key);
  }

  /** Answers Claude Code's dialog with the numbered option that starts with `label`. */
  async choose(label: string): Promise<void> {
    const numbered = new RegExp(`(\\d)\\.\\s${label.replace(/[^\w ]/g, "\\$&").replaceAll(" ", "\\s")}`);
    const option = this.screen.locator("> div", { hasText: numbered }).first();
    const [, number = ""] = numbered.exec(await option.innerText()) ?? [];
    await this.focus();
    // A dialog ignores keys just after it opens and shows no sign of it. Pressing again could answer the next one.
    await this.page.waitForTimeout(1500);
    await this.page.keyboard.press(number);
  }

  private async focus(): Promise<void> {
    // Sticky scroll draws a second terminal, which comes later in the page.
    await this.page.locator(".terminal-wrapper.active .xterm-helper-textarea").first().focus();
  }
}
