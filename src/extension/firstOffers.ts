import type * as vscode from "vscode";
import { offer } from "./commands";

/** The offers that come unasked, each once in all. A window shows one at most, and the next waits for a later start. */
export class FirstOffers {
  private hasOffered = false;

  constructor(private readonly state: vscode.Memento) {}

  isDue(key: string): boolean {
    return !this.hasOffered && !this.state.get(key);
  }

  show(key: string, message: string, buttons: Record<string, () => unknown>): void {
    if (!this.isDue(key)) return;
    this.hasOffered = true;
    void this.settle(key);
    offer(message, buttons);
  }

  /** The user needs no such offer any more. */
  async settle(key: string): Promise<void> {
    await this.state.update(key, true);
  }
}
