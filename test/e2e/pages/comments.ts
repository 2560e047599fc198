import { expect, type Locator, type Page } from "@playwright/test";

export const threadOf = (page: Page, text: string): Locator =>
  page.locator(".review-widget .review-comment", { hasText: text });

/** Comments on the line of an editor that holds `code`. */
export async function commentOn(editor: Locator, code: string, text: string): Promise<void> {
  const page = editor.page();
  const line = editor.locator(".view-line", { hasText: code }).first();
  const gutter = editor.locator(".comment-range-glyph").first();
  const form = page.locator(".review-widget .comment-form-container.expand:visible");
  // The gutter takes comments a moment after the text shows, and the editor may draw both anew at any time.
  await expect(async () => {
    if (await form.isVisible()) return;
    const [row, glyph] = [await line.boundingBox(), await gutter.boundingBox()];
    if (!row || !glyph) throw new Error("That line is out of sight.");
    await page.mouse.move(glyph.x + 1, row.y + row.height / 2, { steps: 2 });
    await page.mouse.click(glyph.x + 1, row.y + row.height / 2);
    await expect(form).toBeVisible({ timeout: 5000 });
  }).toPass({ timeout: 45_000 });
  await form.locator(".view-lines").click();
  await page.keyboard.insertText(text);
  await form.getByRole("button", { name: "Add Comment" }).click();
  await expect(form).toHaveCount(0);
  await expect(threadOf(page, text)).toBeVisible();
}
