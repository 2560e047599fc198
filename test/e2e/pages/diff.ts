import { expect, type Locator, type Page } from "@playwright/test";
import { commentOn, threadOf } from "./comments";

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
    return threadOf(this.page, text);
  }

  /** Comments on the line that holds `code`. */
  comment(side: Side, code: string, text: string): Promise<void> {
    return commentOn(this.side(side), code, text);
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
