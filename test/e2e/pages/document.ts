import type { Locator, Page } from "@playwright/test";

/** The text editor in front. It draws only the lines that are in view. */
export class Document {
  readonly lines: Locator;
  private readonly editor: Locator;

  constructor(page: Page) {
    this.editor = page.locator(".editor-group-container.active .monaco-editor");
    this.lines = this.editor.locator(".view-line");
  }

  /** The number of the line with the cursor. */
  get cursorLine(): Locator {
    return this.editor.locator(".active-line-number");
  }

  /** What is drawn after the line that contains `text`. */
  decoration(text: string): Promise<string> {
    return this.lines
      .filter({ hasText: text })
      .locator('span[class*="TextEditorDecorationType"]')
      .evaluateAll((spans) =>
        spans
          .map((span) => /^"(.*)"/.exec(getComputedStyle(span, "::after").content)?.[1] ?? "")
          .join("")
          .replace(/\s+/g, " ")
          .trim(),
      );
  }
}
