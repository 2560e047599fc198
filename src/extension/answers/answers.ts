import * as vscode from "vscode";
import type { Answer, AnswersState, Delivery } from "../../core/answers/held";

const OFF: Delivery = { arrived: false, reason: "Answering from the panel is off." };

/** This window's end of the channel to the companion. */
export class Answers implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  state: AnswersState = { availability: "off", held: [], reachable: [] };

  /** Answers the held dialog with this id. Never rejects. */
  async answer(_id: string, _answer: Answer): Promise<Delivery> {
    return OFF;
  }

  /** Submits a prompt as the user. Never rejects. */
  async send(_session: string, _text: string): Promise<Delivery> {
    return OFF;
  }

  dispose(): void {
    this.changed.dispose();
  }
}
