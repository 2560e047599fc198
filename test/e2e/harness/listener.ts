import { type ChildProcess, execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import type { Answer, Delivery, HeldDialog } from "../../../src/core/queue/answers/held";
import type { Home } from "./home";
import { run } from "./run";

const BUILD = `
  import { build } from "esbuild";
  import { NODE_BUNDLE } from "./build/node.mjs";
  const [entry, outfile] = process.argv.slice(1);
  await build({ ...NODE_BUNDLE, entryPoints: [entry], outfile });`;

function bundled(): string {
  const script = join(run.scratch, "listener.cjs");
  const args = ["--input-type=module", "-e", BUILD, join(__dirname, "listenerProcess.ts"), script];
  if (!existsSync(script)) execFileSync(process.execPath, args, { cwd: join(__dirname, "../../..") });
  return script;
}

/** A window's tracker and channel, in a process that can be killed. */
export class Listener {
  state: { held: HeldDialog[]; reachable: string[] } = { held: [], reachable: [] };
  /** What the companion has handed to Claude Code, whether or not it has arrived. */
  readonly handedOver: unknown[] = [];
  private readonly process: ChildProcess;
  private readonly closed: Promise<unknown>;
  private readonly waiting: ((delivery: Delivery) => void)[] = [];

  constructor(home: Home) {
    this.process = fork(bundled(), [join(home.path, ".claude")], { env: home.environment, execArgv: [] });
    this.closed = once(this.process, "exit");
    this.process.on("message", ({ state, sent, id, delivery }) => {
      if (state) this.state = state;
      else if (sent) this.handedOver.push(sent);
      else this.waiting[id](delivery);
    });
  }

  /** The dialog that is offered, once it holds this text and is not the one `after`. */
  async dialog(text: string, after?: HeldDialog): Promise<HeldDialog> {
    const offered = () => this.state.held.filter(({ id }) => id !== after?.id);
    await expect.poll(() => JSON.stringify(offered()), { intervals: [50] }).toContain(text);
    return offered()[0];
  }

  async session(): Promise<string> {
    await expect.poll(() => this.state.reachable, { intervals: [50] }).toHaveLength(1);
    return this.state.reachable[0];
  }

  answer({ id }: HeldDialog, answer: Answer): Promise<Delivery> {
    return this.call("answer", id, answer);
  }

  async send(text: string): Promise<Delivery> {
    return this.call("send", await this.session(), text);
  }

  async kill(): Promise<void> {
    this.process.kill("SIGKILL");
    await this.closed;
  }

  private call(...message: unknown[]): Promise<Delivery> {
    this.process.send([this.waiting.length, ...message]);
    return new Promise((resolve) => this.waiting.push(resolve));
  }
}
