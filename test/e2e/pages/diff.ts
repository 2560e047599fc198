import { expect, type Locator, type Page } from "@playwright/test";

type Side = "before" | "after";

/** The diff editor of one file, side by side, with its comment threads. */
export class Diff {
  constructor(private readonly page: Page) {}

  side(side: Side): Locator {
    return this.page.locator(
      `.editor-instance > .monaco-diff-editor > .${side === "before" ? "original" : "modified"}`,
    );
  }

  thread(text: string): Locator {
    return this.page.locator(".review-widget .review-comment", { hasText: text });
  }

  /** Comments on the line that holds `code`. */
  async comment(side: Side, code: string, text: string): Promise<void> {
    const line = this.side(side).locator(".view-line", { hasText: code }).first();
    const form = this.page.locator(".review-widget .comment-form-container.expand:visible");
    await expect(line).toBeVisible();
    // The gutter takes comments a moment after the text shows.
    await expect(this.side(side).locator(".comment-range-glyph").first()).toBeAttached();
    const [row, glyph] = [
      await line.boundingBox(),
      await this.side(side).locator(".comment-range-glyph").first().boundingBox(),
    ];
    if (!row || !glyph) throw new Error("That line is out of sight.");
    await this.page.mouse.move(glyph.x + 1, row.y + row.height / 2, { steps: 2 });
    await this.page.mouse.click(glyph.x + 1, row.y + row.height / 2);
    await form.locator(".view-lines").click();
    await this.page.keyboard.insertText(text);
    await form.getByRole("button", { name: "Add Comment" }).click();
    await expect(form).toHaveCount(0);
    await expect(this.thread(text)).toBeVisible();
  }

  async edit(from: string, to: string): Promise<void> {
    await this.act(from, "Edit Comment");
    await this.page.locator(".review-widget .edit-container .view-lines").click();
    await this.page.keyboard.press("ControlOrMeta+A");
    await this.page.keyboard.insertText(to);
    await this.page.getByRole("button", { name: "Save Comment" }).click();
    await expect(this.thread(to).locator(".comment-body")).toHaveText(to);
  }

  async delete(text: string): Promise<void> {
    await this.act(text, "Delete Comment");
    await expect(this.thread(text)).toBeHidden();
  }

  private async act(text: string, name: string): Promise<void> {
    await this.thread(text).hover();
    await this.thread(text).getByRole("button", { name }).click();
  }
}
