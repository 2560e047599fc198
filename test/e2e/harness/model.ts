import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { eventStream, type Message, type ModelRequest, textOf } from "./messages-api";
import { type Content, Hold, type Script } from "./script";

function planPathIn(messages: Message[]): string {
  const reminders = messages.filter(({ role }) => role !== "assistant").map(({ content }) => textOf(content));
  const path = reminders
    .join("\n")
    .match(/\/\S+\/plans\/[\w-]+\.md/g)
    ?.at(-1);
  if (!path) throw new Error("Claude Code has named no plan file. Is the session in plan mode?");
  return path;
}

/**
 * A Messages API on loopback that replies from scripts. Its place in a script is read off the conversation,
 * so any number of sessions can share it, and a repeated request gets the same reply.
 */
export class ScriptedModel {
  /** Every request of a conversation, in order of arrival. */
  readonly requests: ModelRequest[] = [];
  /** Why a request got no scripted reply. Any entry fails the test. */
  readonly faults: string[] = [];
  private readonly scripts = new Map<string, Script>();
  private readonly server = createServer((request, response) => {
    this.serve(request, response).catch((error: Error) => {
      this.faults.push(error.message);
      response.writeHead(400).end(error.message);
    });
  });

  /** Plays `script` in any session whose latest known prompt contains `prompt`. */
  on(prompt: string, script: Script): void {
    this.scripts.set(prompt, script);
  }

  async listen(): Promise<string> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    if (incoming.url?.split("?")[0] !== "/v1/messages") {
      response.writeHead(404).end();
      return;
    }
    const request = (await json(incoming)) as ModelRequest;
    // A request without tools is a side call, such as for a title, and Claude Code does without the answer.
    const reply: Content[] = request.tools?.length ? await this.replyTo(request) : [{ type: "text", text: "{}" }];
    response.writeHead(200, { "content-type": "text/event-stream" }).end(eventStream(request.model, reply));
  }

  private async replyTo(request: ModelRequest): Promise<Content[]> {
    this.requests.push(request);
    const { prompt, script, repliesGiven } = this.placeIn(request.messages);
    let toSkip = repliesGiven;
    for (const entry of script) {
      if (entry instanceof Hold) await entry.released;
      else if (toSkip-- === 0) {
        return [entry].flat().map((block) => block({ planPath: () => planPathIn(request.messages) }));
      }
    }
    throw new Error(`The script for "${prompt}" has no reply ${repliesGiven + 1}.`);
  }

  private placeIn(messages: Message[]): { prompt: string; script: Script; repliesGiven: number } {
    let repliesGiven = 0;
    for (const { role, content } of messages.toReversed()) {
      if (role === "assistant") repliesGiven++;
      const found = role === "user" && [...this.scripts].find(([prompt]) => textOf(content).includes(prompt));
      if (found) return { prompt: found[0], script: found[1], repliesGiven };
    }
    throw new Error("No script matches a prompt of this conversation.");
  }
}
