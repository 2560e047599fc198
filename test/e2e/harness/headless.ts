import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Home } from "./home";
import { run } from "./run";

export type Mode = "default" | "plan" | "acceptEdits";

/** A dialog that a person would see: a permission prompt, a question or a plan to approve. */
export interface Dialog {
  tool_name: string;
  input: Record<string, unknown>;
}

/** A text refuses, with that feedback. */
export type Answer = true | string;

export interface Launch {
  mode?: Mode;
  /** More of Claude Code's flags, such as `--model`. */
  flags?: string[];
  /** False leaves it to the test to install the companion, or not. */
  companion?: boolean;
  /** Without it, everything is allowed. */
  answer?(dialog: Dialog): Answer | Promise<Answer>;
}

/** Copies the built companion to where Claude Code loads it from. */
export function installCompanion(home: Home, { answering = false } = {}): void {
  const bundle = answering ? "companion-answering" : "companion";
  cpSync(join(run.dist, bundle), join(home.path, ".claude/skills/waypoint"), { recursive: true });
}

/** Plain `-p` offers no plan tools. With these flags it does, and each dialog arrives as a control request. */
const STREAMING = "-p --input-format stream-json --output-format stream-json --verbose --permission-prompt-tool stdio";

/** One session of the real Claude Code, driven over its standard streams. */
export class Headless {
  readonly dialogs: Dialog[] = [];
  /** Everything that it printed, parsed. */
  readonly output: Record<string, unknown>[] = [];
  private readonly process: ChildProcessWithoutNullStreams;
  private readonly closed: Promise<unknown>;
  private readonly waiting: ((result: string) => void)[] = [];
  private readonly controls = new Map<string, () => void>();
  private errors = "";

  constructor(
    home: Home,
    private readonly launch: Launch = {},
  ) {
    const { mode = "default", flags = [], companion = true } = launch;
    if (companion) installCompanion(home);
    this.process = spawn(
      join(home.path, "bin/claude"),
      [...STREAMING.split(" "), "--permission-mode", mode, ...flags],
      {
        cwd: home.workspace,
        env: home.environment,
      },
    );
    this.closed = once(this.process, "close");
    this.process.stderr.on("data", (text) => {
      this.errors += text;
    });
    createInterface(this.process.stdout).on("line", (line) => this.receive(JSON.parse(line)));
  }

  get id(): string {
    return String(this.output.findLast(({ session_id }) => session_id)?.session_id);
  }

  /** Sends a prompt or a slash command, and gives the turn's last words. */
  prompt(text: string): Promise<string> {
    const ended = new Promise<string>((resolve) => this.waiting.push(resolve));
    this.send({ type: "user", message: { role: "user", content: text } });
    const died = this.closed.then(() => Promise.reject(new Error(`Claude Code ended in mid-turn. ${this.errors}`)));
    return Promise.race([ended, died]);
  }

  /** As Shift+Tab does. It resolves once the mode has changed. */
  setMode(mode: Mode): Promise<void> {
    return this.control({ subtype: "set_permission_mode", mode });
  }

  /** As Esc does. */
  interrupt(): Promise<void> {
    return this.control({ subtype: "interrupt" });
  }

  async end(): Promise<void> {
    this.process.kill();
    await this.closed;
  }

  private control(request: object): Promise<void> {
    const id = randomUUID();
    this.send({ type: "control_request", request_id: id, request });
    return new Promise((resolve) => this.controls.set(id, resolve));
  }

  private send(message: object): void {
    this.process.stdin.write(`${JSON.stringify(message)}\n`);
  }

  private async receive(message): Promise<void> {
    this.output.push(message);
    if (message.type === "result") this.waiting.shift()?.(message.result ?? "");
    if (message.type === "control_response") this.controls.get(message.response.request_id)?.();
    if (message.type !== "control_request" || message.request.subtype !== "can_use_tool") return;
    const dialog: Dialog = message.request;
    this.dialogs.push(dialog);
    const answer = (await this.launch.answer?.(dialog)) ?? true;
    const response =
      answer === true ? { behavior: "allow", updatedInput: dialog.input } : { behavior: "deny", message: answer };
    this.send({ type: "control_response", response: { subtype: "success", request_id: message.request_id, response } });
  }
}
