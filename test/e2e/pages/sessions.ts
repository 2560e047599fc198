import { expect, type Locator, type Page } from "@playwright/test";
import { pageNamed } from "./panel";

/** The list of sessions, in the side bar or as the overview. */
export class Sessions {
  readonly body: Locator;
  readonly items: Locator;
  readonly badge: Locator;
  private readonly pane: Locator;

  constructor(
    private readonly page: Page,
    name: "list" | "overview" = "list",
  ) {
    this.pane = page.locator(".part.sidebar .pane").first();
    this.body = pageNamed(page, name).locator("body");
    this.items = this.body.locator("[aria-level]");
    this.badge = page.locator('.activitybar .action-item:has([aria-label^="Waypoint"]) .badge-content');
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
    await this.row(title).getByTitle(button).click();
  }

  async choose(title: string, action: string): Promise<void> {
    await this.row(title).click({ button: "right", position: { x: 60, y: 10 } });
    // A menu ignores clicks just after it opens.
    await this.page.getByRole("menuitem", { name: action }).click({ delay: 200 });
  }

  async expectHover(title: string, text: RegExp): Promise<void> {
    await this.row(title).hover({ position: { x: 60, y: 10 } });
    await expect(this.row(title)).toHaveAttribute("title", text);
  }

  /** The titles in each group, in the order on screen. */
  async expectGroups(groups: Record<string, string[]>): Promise<void> {
    await expect(this.items.locator(".list-title")).toHaveText(Object.entries(groups).flat(2));
  }
}
