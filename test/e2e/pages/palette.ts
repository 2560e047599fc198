import type { Page } from "@playwright/test";

export class Palette {
  constructor(private readonly page: Page) {}

  /** Runs a command by its full title, such as `Waypoint: Refresh`. */
  async run(title: string): Promise<void> {
    // A key pressed in a webview reaches the editor late, so the focus leaves it first.
    await this.page.locator(".part.statusbar").focus();
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${title}`);
    await this.pick(title);
  }

  /** Chooses an entry of the open quick pick. */
  async pick(label: string): Promise<void> {
    const exact = this.page.getByText(label, { exact: true });
    await this.page.locator(".quick-input-list .monaco-list-row").filter({ has: exact }).first().click();
  }
}
