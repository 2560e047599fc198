import type { Locator, Page } from "@playwright/test";

const LINE_START = { x: 12, y: 8 };

/** The text editor in front. It draws only the lines that are in view. */
export class Document {
  readonly lines: Locator;
  readonly lenses: Locator;
  readonly hover: Locator;
  readonly tab: Locator;
  /** The lines on the right side of the diff in front. */
  readonly proposedLines: Locator;
  private readonly editor: Locator;

  constructor(private readonly page: Page) {
    this.editor = page.locator(".editor-group-container.active .monaco-editor");
    this.lines = this.editor.locator(".view-line");
    this.lenses = this.editor.locator(".codelens-decoration a");
    this.hover = page.locator(".monaco-hover:visible");
    this.tab = page.locator(".editor-group-container.active .tab.active");
    this.proposedLines = page.locator(
      ".monaco-diff-editor .editor.modified .view-lines:not(.line-delete) > .view-line",
    );
  }

  line(text: string): Locator {
    return this.lines.filter({ hasText: text });
  }

  async clickLine(text: string): Promise<void> {
    await this.line(text).click({ position: LINE_START });
  }

  async pointAt(text: string): Promise<void> {
    await this.line(text).hover({ position: LINE_START });
  }

  /** Takes the first quick fix for the line that contains `text`. */
  async quickFix(text: string, title: string | RegExp): Promise<void> {
    await this.clickLine(text);
    await this.page.keyboard.press("ControlOrMeta+.");
    await this.page.locator(".action-widget .monaco-list-row.focused").filter({ hasText: title }).waitFor();
    await this.page.keyboard.press("Enter");
  }

  /** The names of the gutter's icons, from the top. */
  gutterIcons(): Promise<string[]> {
    return this.editor
      .locator(".glyph-margin-widgets > *")
      .evaluateAll((glyphs) =>
        glyphs
          .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
          .flatMap(
            (glyph) => /(\w+)\.svg/.exec(decodeURIComponent(getComputedStyle(glyph).backgroundImage))?.[1] ?? [],
          ),
      );
  }

  /** The number of the line with the cursor. */
  get cursorLine(): Locator {
    return this.editor.locator(".active-line-number");
  }

  /** What is drawn after the line that contains `text`. */
  decoration(text: string): Promise<string> {
    return this.line(text)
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
