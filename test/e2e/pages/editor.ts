import { join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import type { CodeServer } from "../harness/code-server";
import { Document } from "./document";
import { Log } from "./log";
import { Palette } from "./palette";
import { Panel } from "./panel";
import { Sessions } from "./sessions";
import { Terminal } from "./terminal";

/** A VS Code window with Waypoint installed. */
export class Editor {
  readonly log: Log;
  readonly palette: Palette;
  readonly panel: Panel;
  readonly sessions: Sessions;
  readonly document: Document;
  readonly status: Locator;
  readonly size: Locator;
  readonly problems: Locator;
  readonly notifications: Locator;
  readonly notificationCenter: Locator;
  private terminals = 0;

  constructor(
    readonly page: Page,
    private readonly server: CodeServer,
  ) {
    this.log = new Log(server.logs);
    this.palette = new Palette(page);
    this.panel = new Panel(page);
    this.sessions = new Sessions(page);
    this.document = new Document(page);
    this.status = page.locator('[id="waypoint.waypoint.status"]');
    this.size = page.locator('[id="waypoint.waypoint.size"]');
    this.problems = page.locator(".markers-panel .monaco-list-row:has(.marker-message-line)");
    this.notifications = page.locator(".notification-list-item:visible");
    this.notificationCenter = page.locator(".notifications-center");
  }

  async start(): Promise<void> {
    await this.page.goto(await this.server.start());
    await expect(this.status, "Waypoint activates").toBeVisible({ timeout: 120_000 });
  }

  /** The command saves the window's state first, which the browser's own reload may not get to. */
  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent("load"), this.palette.run("Developer: Reload Window")]);
  }

  /** Closes the window, ends the server with its terminals, and starts both again on the same files. */
  async restart(meanwhile = () => {}): Promise<void> {
    await this.page.goto("about:blank");
    await this.server.stop();
    meanwhile();
    this.terminals = 0;
    await this.start();
  }

  /** Ends the editor's processes with no chance to clean up. */
  kill(): Promise<void> {
    return this.server.stop();
  }

  /** Opens the panel from the status bar, with the Sessions view collapsed so that the panel has room for every detail. */
  async openPanel(): Promise<void> {
    await this.status.click();
    await this.sessions.collapse();
  }

  newTerminal(): Promise<Terminal> {
    return Terminal.open(this.page, this.palette, this.log, ++this.terminals);
  }

  notification(text: string | RegExp): Locator {
    return this.notifications.filter({ hasText: text });
  }

  /** Runs `action`, and waits until Waypoint has decided that the wait which follows needs no notification. */
  expectUnnotified(action: () => unknown): Promise<void> {
    return this.log.expectAfter("No notification for session", action);
  }

  /** Every wait notifies once it has stood, so a notification alone does not show that it was taken to be out of sight. */
  expectNotifiedAtOnce(action: () => unknown): Promise<void> {
    return this.log.expectAfter("A burst of waits has begun", action);
  }

  /** Waits until every burst of waits has ended, so that a notification that was going to come has come. */
  outlastBurst(): Promise<void> {
    const count = (event: string) => this.log.lines(`A burst of waits has ${event}`).length;
    return expect.poll(() => count("begun") - count("ended"), { intervals: [50] }).toBe(0);
  }

  /** Drags the side bar's edge to `x`, and the top edge of the terminal's area to `y`. */
  async arrange({ x, y }: { x: number; y: number }): Promise<void> {
    const { mouse } = this.page;
    const corner = await this.page.locator(".part.panel").boundingBox();
    if (!corner) throw new Error("Open a terminal before arranging the window.");
    await mouse.move(corner.x, corner.y);
    await mouse.down();
    await mouse.move(x, y, { steps: 4 });
    await mouse.up();
    // An edge stays lit while the pointer rests on it.
    await mouse.move(0, 0);
  }

  /** Takes one of the docs' pictures again, if WAYPOINT_SCREENSHOTS is set. The path is from the project's root. */
  async picture(path: string): Promise<void> {
    if (!process.env.WAYPOINT_SCREENSHOTS) return;
    // A tooltip opens under a resting pointer.
    await this.page.mouse.move(0, 0);
    // The terminal and the panel settle a moment after their text has changed.
    await this.page.waitForTimeout(1500);
    await this.page.screenshot({ path: join(__dirname, "../../..", path) });
  }

  async expectStatus(text: string | RegExp, tone: "plain" | "warning"): Promise<void> {
    await expect(this.status).toHaveText(text);
    await expect(this.status).toHaveClass(tone === "warning" ? /warning-kind/ : /^(?!.*warning-kind)/);
  }
}
