import { expect, type Locator, type Page } from "@playwright/test";

/** The Sessions view. */
export class Sessions {
  readonly pane: Locator;
  readonly items: Locator;
  readonly badge: Locator;
  readonly hover: Locator;

  constructor(private readonly page: Page) {
    this.pane = page.locator(".part.sidebar .pane").first();
    this.items = this.pane.getByRole("treeitem");
    this.badge = page.locator('.activitybar .action-item:has([aria-label^="Waypoint"]) .badge-content');
    this.hover = page.locator(".workbench-hover");
  }

  row(title: string): Locator {
    return this.items.filter({ hasText: title });
  }

  collapse(): Promise<void> {
    return this.setExpanded(false);
  }

  async setExpanded(expanded: boolean): Promise<void> {
    const header = this.pane.locator(".pane-header", { hasText: "Sessions" });
    if ((await header.getAttribute("aria-expanded")) !== `${expanded}`) await header.click();
    await expect(header).toHaveAttribute("aria-expanded", `${expanded}`);
  }

  async select(title: string): Promise<void> {
    await this.row(title).click({ position: { x: 60, y: 10 } });
  }

  /** Clicks one of the buttons that a row shows under the pointer. */
  async press(title: string, button: string): Promise<void> {
    await this.row(title).hover();
    await this.row(title).getByRole("button", { name: button }).click();
  }

  async choose(title: string, action: string): Promise<void> {
    await this.row(title).click({ button: "right", position: { x: 60, y: 10 } });
    // A menu ignores clicks just after it opens.
    await this.page.getByRole("menuitem", { name: action }).click({ delay: 200 });
  }

  /** A redraw closes a hover, as when a row's age changes. */
  async expectHover(title: string, text: RegExp): Promise<void> {
    await expect(async () => {
      await this.page.mouse.move(0, 0);
      await this.row(title).hover({ position: { x: 60, y: 10 } });
      await expect(this.hover).toContainText(text, { timeout: 5000 });
      expect(await this.hover.getByRole("link").count()).toBe(0);
    }).toPass({ timeout: 45_000 });
  }

  /** The titles in each group, in the order on screen. */
  async expectGroups(groups: Record<string, string[]>): Promise<void> {
    const shown = () =>
      this.items.evaluateAll((items) =>
        items
          .sort((a, b) => Number(a.dataset.index) - Number(b.dataset.index))
          .map((item) => item.querySelector(".label-name")?.textContent),
      );
    await expect.poll(shown).toEqual(Object.entries(groups).flat(2));
  }
}
