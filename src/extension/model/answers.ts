import { signal } from "@preact/signals-core";
import * as vscode from "vscode";
import type { Answer, AnswersState, Delivery } from "../../core/queue/answers/held";
import { deliveryOf } from "../../core/queue/answers/protocol";
import { obstacleIn } from "../../system/sockets";
import { watchTranscript } from "../../tracker/answers/arrival";
import { Channel } from "../../tracker/answers/channel";
import { currentScope, isAnsweringOn, onScopeChange, onSettingsChange } from "../settings";
import { watch } from "./effects";
import type { WindowState } from "./state";

const keyOf = ({ availability, held, answered, reachable }: AnswersState): string =>
  JSON.stringify([availability, held.map(({ id }) => id), answered, reachable]);

/** Keeps this window's channel to the companion open while the user allows it. */
export class Answers implements vscode.Disposable {
  private readonly published = signal<AnswersState>({ availability: "off", held: [], answered: [], reachable: [] });
  private readonly channel: Channel;
  private readonly subscriptions: vscode.Disposable;
  private allowed: AnswersState["availability"] = "off";
  private configDirs: readonly string[] = [];

  constructor(
    model: WindowState,
    log: (line: string) => void,
    private readonly onAnswer?: (session: string) => void,
  ) {
    this.channel = new Channel({
      registrationOf: (session) => model.reader.registrationOf(session),
      watchTranscript: (session) => watchTranscript(model.reader, session),
      sessions: () => model.snapshot.sessions,
      onChange: () => this.publish(),
      log,
    });
    this.subscriptions = vscode.Disposable.from(
      onSettingsChange(["waypoint.answers.enabled"], () => this.configure()),
      onScopeChange(() => this.configure()),
      watch(
        () => model.snapshot,
        () => {
          if (this.allowed !== "on") return;
          this.publish();
          void this.channel.listen(this.configDirs);
        },
      ),
    );
    this.configure();
  }

  get state(): AnswersState {
    return this.published.value;
  }

  /** Answers the held dialog with this id, and settles once the transcript tells how that ended. Never rejects. */
  async answer(id: string, answer: Answer): Promise<Delivery> {
    const dialog = this.published.peek().held.find((one) => one.id === id);
    if (dialog) this.onAnswer?.(dialog.session);
    return this.allowed === "on" ? this.channel.answer(id, answer) : deliveryOf("off");
  }

  /** Submits a prompt as the user, which a busy session keeps waiting. Never rejects. */
  async send(session: string, text: string): Promise<Delivery> {
    return this.allowed === "on" ? this.channel.send(session, text) : deliveryOf("off");
  }

  dispose(): void {
    this.subscriptions.dispose();
    void this.channel.listen([]);
  }

  private configure(): void {
    const { configDirs, trusted } = currentScope();
    if (configDirs.every((configDir) => obstacleIn(configDir))) this.allowed = "unavailable";
    else if (!trusted) this.allowed = "untrusted";
    else this.allowed = isAnsweringOn() ? "on" : "off";
    this.configDirs = this.allowed === "on" ? configDirs : [];
    void this.channel.listen(this.configDirs);
  }

  private publish(): void {
    const availability = this.allowed === "on" && !this.channel.isListening ? "unavailable" : this.allowed;
    const state = { availability, ...this.channel.state };
    if (keyOf(state) === keyOf(this.published.peek())) return;
    this.published.value = state;
  }
}
