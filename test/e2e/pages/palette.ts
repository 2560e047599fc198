import { expect, type Locator, type Page } from "@playwright/test";

export class Palette {
  readonly input: Locator;
  readonly entries: Locator;

  constructor(private readonly page: Page) {
    this.input = page.locator(".quick-input-box input");
    this.entries = page.locator(".quick-input-list .monaco-list-row");
  }

  /** Runs a command by its full title, such as `Waypoint: Refresh`. */
  async run(title: string): Promise<void> {
    await this.choose(`>${title}`, title);
  }

  /** Runs a command that the palette leaves to a view's menu, by the labels that lead to it. */
  async runInMenu(view: "Waypoint" | "Sessions", ...labels: string[]): Promise<void> {
    if (view === "Waypoint") await this.run("Waypoint: Show Panel");
    const header = this.page.locator(".pane-header", { hasText: view });
    await header.hover();
    // Code 1.99 gives this button no name to find it by.
    await header.locator(".codicon-toolbar-more").click();
    // A menu ignores clicks just after it opens.
    for (const name of labels) await this.page.getByRole("menuitem", { name, exact: true }).click({ delay: 200 });
  }

  /** Opens a file of the workspace by its name. */
  async open(name: string): Promise<void> {
    await this.choose(name, name);
    await this.page.locator(".tab.active").filter({ hasText: name }).waitFor();
  }

  /** Chooses an entry of the open quick pick. */
  async pick(label: string, timeout?: number): Promise<void> {
    const exact = this.page.getByText(label, { exact: true });
    await this.entries.filter({ has: exact }).first().click({ timeout });
  }

  private async choose(text: string, label: string): Promise<void> {
    // A key pressed in a webview reaches the editor late, so the focus leaves it first.
    // A view that is still opening takes the focus back, which closes the palette.
    await expect(async () => {
      await this.page.locator(".part.statusbar").focus();
      await this.page.keyboard.press("F1");
      await this.input.fill(text, { timeout: 3000 });
      await this.pick(label, 8000);
    }).toPass();
  }
}
