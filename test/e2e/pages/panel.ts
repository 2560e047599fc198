import { expect, type Locator, type Page } from "@playwright/test";

/** One of Waypoint's pages. Nothing outside a webview's frame tells which page it holds. */
export const pageNamed = (page: Page, name: string): Locator =>
  page.frameLocator().locator(`html[data-page="${name}"]`);

/** Waypoint's panel, found by role and name as a screen reader finds it. */
export class Panel {
  readonly frame: Locator;
  readonly body: Locator;
  readonly title: Locator;
  readonly progress: Locator;
  readonly waiting: Locator;
  readonly steps: Locator;
  readonly currentStep: Locator;
  readonly pulls: Locator;

  constructor(page: Page) {
    this.frame = pageNamed(page, "panel");
    this.body = this.frame.locator("body");
    this.title = this.frame.getByRole("heading", { level: 1 });
    this.progress = this.frame.getByRole("progressbar");
    this.waiting = this.region("Waiting on you");
    this.steps = this.region("Steps");
    this.currentStep = this.frame.locator('[aria-current="step"]');
    this.pulls = this.region("Pull requests");
  }

  region(name: string): Locator {
    return this.frame.getByRole("region", { name, exact: true });
  }

  /** The row of a pull request, such as `#41`. */
  pull(label: string): Locator {
    return this.pulls.getByRole("listitem").filter({ hasText: label });
  }

  /** Clicks a form's control, or its button of this name, once the form takes clicks. */
  async press(control: Locator | string): Promise<void> {
    const target =
      typeof control === "string" ? this.frame.getByRole("button", { name: control, exact: true }) : control;
    await target.scrollIntoViewIfNeeded();
    // A form ignores a click if it moves at that moment, which shows in the click not reaching its target.
    await expect(async () => {
      const isTaken = await target.evaluateHandle((element) => {
        const seen = { click: false };
        element.addEventListener("click", () => Object.assign(seen, { click: true }));
        return seen;
      });
      await target.click();
      expect(await isTaken.jsonValue()).toEqual({ click: true });
    }).toPass({ intervals: [300], timeout: 45_000 });
  }

  /** Whether the panel is in the same row as `other`, and to one side of it. */
  async isBeside(other: Locator): Promise<boolean> {
    const [a, b] = await Promise.all([this.frame.boundingBox(), other.boundingBox()]);
    if (!a || !b) return false;
    const apart = a.x >= b.x + b.width || b.x >= a.x + a.width;
    return apart && Math.abs(a.y - b.y) < b.height / 4;
  }
}
