// A companion and windows on real sockets, with the real scanner between them.
import { once } from "node:events";
import fs from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished, vi } from "vitest";
import { Client } from "../../src/companion/answers/client";
import { Channel } from "../../src/tracker/answers/channel";
import { scratchHome, windowOn } from "./scan";
import * as t from "./transcript";

export const until = (check) => vi.waitUntil(check, { timeout: 4000, interval: 5 });

export const postTo = (socketPath, path, body, signal?) =>
  new Promise((resolve, reject) => {
    request({ socketPath, path, method: "POST", agent: false, signal }, (response) =>
      text(response).then((said) => resolve({ ok: response.statusCode === 200, text: said }), reject),
    )
      .on("error", reject)
      .end(body);
  });

export function channelScene() {
  const home = scratchHome();
  const session = home.session().add(t.prompt("Tidy up"));
  const client = new Client();
  const exit = new AbortController();
  onTestFinished(() => exit.abort());
  const prompts = [];
  const link = {
    sessionId: async () => session.id,
    folders: async () => ({ home: home.home, config: home.configDir }),
    read: async (path) => (fs.existsSync(path) ? fs.readFileSync(path, "utf8") : null),
    list: async (folder) => (fs.existsSync(folder) ? fs.readdirSync(folder) : []),
    post: (socket, url, body) => postTo(socket, new URL(url).pathname, body, exit.signal),
    submit: async (prompt) => prompts.push(prompt) > 0,
    waitSecond: () => sleep(5),
    after: (ms, run) => exit.signal.aborted || setTimeout(run, ms / 20),
  };

  async function openWindow() {
    const { snapshot, scanner } = windowOn(home);
    let frozen = null;
    const log = [];
    const channel = new Channel({
      sessions: () => (frozen ?? snapshot()).sessions,
      registrationOf: async (id) => scanner.registrationOf(id),
      watchTranscript: async () => async () => ({ arrived: true }),
      onChange() {},
      log: (line) => log.push(line),
    });
    onTestFinished(() => channel.listen([]));
    await channel.listen([home.configDir]);
    const stopScanning = () => {
      frozen = snapshot();
      return () => {
        frozen = null;
      };
    };
    return { channel, log, stopScanning, offered: () => until(() => channel.state.held[0]) };
  }

  /** The main agent's call comes to its dialog. `end` gives the call its result. */
  function ask(tool, input, registry = {}, verdict = { decision: "ask", reason: "It needs approval" }) {
    const call = t.call(tool, input);
    session.add(call);
    session.waiting(tool === "AskUserQuestion" ? "input needed" : "permission prompt", registry);
    const running = new AbortController();
    void client.during(call.message.content[0].id, tool, input, () => once(running.signal, "abort"));
    client.explain(call.message.content[0].id, verdict);
    const end = () => {
      session.add(t.result(call));
      running.abort();
      return new Promise(setImmediate);
    };
    return { decision: client.decide({ tool, input, link, canWait: () => true }), end };
  }

  const start = (version = "2.1.296") => client.start(link, version, { takesReplies: true });
  return { home, session, link, prompts, start, openWindow, ask, crash: () => exit.abort() };
}
