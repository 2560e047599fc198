import { messageOf, oneLine } from "../core/base/text";
import { DEFAULT_OPTIONS } from "../core/plan/options";
import { type Context, sessionPlan } from "./context";
import type { Host } from "./host";
import { keep, type Memory, recall } from "./memory";
import { readOptions } from "./settings";
import { statusText } from "./wording";

/** Runs the reactions to Claude Code's events, one at a time, and keeps their faults from the session. */
export class Companion {
  /** The memory of the session that this process ran before the present one. */
  earlier: Memory | null = null;
  private session: { id: string; memory: Memory } | null = null;
  private queue: Promise<unknown> = Promise.resolve();
  /** The faults of the previous reaction. One that persists is shown once. */
  private shown = new Set<string>();

  /** Never rejects. A fault is shown, with `consequence`, and gives undefined. */
  react<T>(host: Host, reaction: (context: Context) => T | Promise<T>, consequence = ""): Promise<T | undefined> {
    const result = this.queue.then(() => this.run(host, reaction, consequence));
    this.queue = result;
    return result;
  }

  private async run<T>(
    host: Host,
    reaction: (context: Context) => T | Promise<T>,
    consequence: string,
  ): Promise<T | undefined> {
    const problems = new Set<string>();
    const report = (problem: string): void => void problems.add(oneLine(problem));
    const attempt = async <R>(work: () => R | Promise<R>, aftermath = ""): Promise<R | undefined> => {
      try {
        return await work();
      } catch (error) {
        report(`The companion failed: ${messageOf(error)}. ${aftermath}`);
        return undefined;
      }
    };

    const { options = DEFAULT_OPTIONS, problem } = (await attempt(() => readOptions(host), consequence)) ?? {};
    if (problem) report(problem);
    const result = await attempt(async () => {
      const { id, memory } = await this.enter(host);
      const context = { host, memory, options, report };
      const before = JSON.stringify(memory);
      const outcome = await reaction(context);
      if (JSON.stringify(memory) !== before) await attempt(() => keep(host, id, memory));
      await attempt(async () => host.showStatus(statusText(await sessionPlan(context), memory, options.sizeLimit)));
      return outcome;
    }, consequence);

    for (const text of problems) if (!this.shown.has(text)) await attempt(() => host.log(text));
    this.shown = problems;
    return result;
  }

  /** `/clear` and `/resume` change the session without starting the plugin anew. */
  private async enter(host: Host): Promise<{ id: string; memory: Memory }> {
    const id = await host.sessionId();
    if (this.session?.id === id) return this.session;
    const memory = await recall(host, id);
    this.earlier = this.session?.memory ?? null;
    this.session = { id, memory };
    return this.session;
  }
}
