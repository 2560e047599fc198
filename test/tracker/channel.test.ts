import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { MESSAGE_BYTES, PROTOCOL_PATH } from "../../src/core/queue/answers/protocol";
import { obstacleIn, serve, socketsIn } from "../../src/system/sockets";
import { LongPoll, PATIENCE_MS, RENEW_AFTER_MS } from "../../src/tracker/answers/longPoll";
import { channelLines } from "../../src/tracker/doctor/channelLines";
import { channelScene, postTo, until } from "../support/channel";
import * as t from "../support/transcript";

const ALLOW = { kind: "allow" };
const ARRIVED = { arrived: true };
const refused = (why) => ({ arrived: false, reason: expect.stringContaining(why) });
const GONE = refused("answered or closed");
const BUILD = { command: "rm -r build" };

async function listening() {
  const scene = channelScene();
  scene.start();
  return { ...scene, ...(await scene.openWindow()) };
}

/** As a window that was killed leaves it. */
function leaveStaleSocket({ configDir }) {
  const socket = path.join(configDir, "waypoint/sockets/0123abcd");
  fs.mkdirSync(path.dirname(socket), { recursive: true });
  execFileSync(process.execPath, ["-e", "net.createServer().listen(process.argv[1], process.reallyExit)", socket]);
  return socket;
}

describe.skipIf(process.platform === "win32")("the channel", () => {
  test("takes one of two windows' answers, and tells each which", async () => {
    const { ask, openWindow, channel, offered } = await listening();
    const other = await openWindow();
    const { decision } = ask("Bash", BUILD);
    const [{ id }] = await Promise.all([offered(), other.offered()]);
    const both = await Promise.all([channel.answer(id, ALLOW), other.channel.answer(id, { kind: "deny", reason: "" })]);
    expect(both).toEqual((await decision).behavior === "allow" ? [ARRIVED, GONE] : [GONE, ARRIVED]);
    expect([channel.state.held, other.channel.state.held]).toEqual([[], []]);
  });

  test("offers a dialog to a window that opens while another holds it", async () => {
    const { ask, openWindow, offered } = await listening();
    ask("Bash", BUILD);
    expect(await offered()).toEqual(await (await openWindow()).offered());
  });

  test("counts a session as answered only while that dialog is on screen", async () => {
    const { ask, session, channel, offered, stopScanning } = await listening();
    const first = ask("Bash", BUILD);
    const { id } = await offered();
    const resumeScanning = stopScanning();
    await channel.answer(id, ALLOW);
    expect(channel.state.answered).toEqual([session.id]);
    await first.end();
    ask("Bash", BUILD);
    resumeScanning();
    expect(channel.state.answered).toEqual([]);
  });

  test("offers a dialog again to a window that reloads", async () => {
    const { ask, link, openWindow, channel, offered } = await listening();
    const waits = vi.spyOn(link, "waitSecond").mockImplementation(() => new Promise(() => {}));
    const { decision } = ask("Bash", BUILD);
    const dialog = await offered();
    await channel.listen([]);
    await until(() => waits.mock.calls.length > 0);
    const reloaded = await openWindow();
    expect(await reloaded.offered()).toEqual(dialog);
    void reloaded.channel.answer(dialog.id, ALLOW);
    expect(await decision).toEqual({ behavior: "allow" });
  });

  test.each([
    [{ decision: "ask" }],
    [{ decision: "ask", reason: " " }],
    [{ decision: "allow", reason: "A rule allows it" }],
  ])("leaves a permission to the terminal after the verdict %j", async (verdict) => {
    const { ask } = await listening();
    expect(await ask("Bash", BUILD, {}, verdict).decision).toBeNull();
  });

  test("does not give a dialog's answer to an identical one that follows", async () => {
    const { ask, channel, offered } = await listening();
    const first = ask("Bash", BUILD);
    const { id } = await offered();
    await first.end();
    const second = ask("Bash", BUILD);
    expect(await channel.answer(id, ALLOW)).toEqual(GONE);
    expect(await first.decision).toBeNull();
    expect(await channel.answer((await offered()).id, { kind: "deny", reason: "No" })).toEqual(ARRIVED);
    expect((await second.decision).behavior).toBe("deny");
  });

  test("drops a dialog that the terminal allowed, also once another wait begins", async () => {
    const { ask, session, channel, offered } = await listening();
    ask("Bash", BUILD);
    const { id } = await offered();
    session.live({ status: "busy" });
    expect(await channel.answer(id, ALLOW)).toEqual(GONE);
    session.waiting("permission prompt", { statusUpdatedAt: Date.now() + 5000 });
    expect(channel.state.held).toEqual([]);
  });

  test("sends nothing after an answer in the terminal that no scan has seen yet", async () => {
    const { ask, session, channel, offered, stopScanning } = await listening();
    ask("Bash", BUILD);
    const { id } = await offered();
    stopScanning();
    session.live({ status: "busy" });
    expect(await channel.answer(id, ALLOW)).toEqual(GONE);
  });

  test("keeps a dialog that was held before the registry told of it", async () => {
    const { ask, session, channel, offered } = await listening();
    ask("Bash", BUILD, { statusUpdatedAt: Date.now() - 5000 });
    const { id } = await offered();
    session.waiting("permission prompt");
    expect(await channel.answer(id, ALLOW)).toEqual(ARRIVED);
  });

  test("offers a dialog only once the subagent's before it has ended", async () => {
    const { ask, session, channel, offered } = await listening();
    const edit = t.call("Edit", { file_path: "/x/a.ts" });
    session.addToSubagent(0, [{ ...edit, isSidechain: true }]);
    ask("Bash", BUILD);
    await until(() => channel.dialogs.size > 0);
    expect(channel.state.held).toEqual([]);
    session.addToSubagent(0, [{ ...t.result(edit), isSidechain: true }]);
    expect((await offered()).request.text).toBe(BUILD.command);
  });

  test("refuses to approve a plan that has changed, and offers the new text as another dialog", async () => {
    const { ask, home, link, start, openWindow } = channelScene();
    // The answer comes before the companion's next look at the file.
    link.after = () => true;
    start();
    const { channel, offered } = await openWindow();
    const planFilePath = home.plan("# Seen\n", "limiter");
    const { decision } = ask("ExitPlanMode", { plan: "# Stale\n", planFilePath });
    const seen = await offered();
    expect(seen.request.plan).toBe("# Seen\n");
    fs.writeFileSync(planFilePath, "# Changed\n");
    const approve = { kind: "approve", mode: "default" };
    expect(await channel.answer(seen.id, approve)).toEqual(refused("has changed"));
    const next = await offered();
    expect([next.id === seen.id, next.request.plan]).toEqual([false, "# Changed\n"]);
    expect(await channel.answer(next.id, approve)).toEqual(ARRIVED);
    expect((await decision).updatedInput).toEqual({ planFilePath });
  });

  test("offers the new text of a plan that the user edits while it waits", async () => {
    const { ask, home, channel, offered } = await listening();
    const planFilePath = home.plan("# Seen\n", "limiter");
    ask("ExitPlanMode", { planFilePath });
    const seen = await offered();
    fs.writeFileSync(planFilePath, "# Edited\n");
    const next = await until(() => channel.state.held.find(({ request }) => request.plan === "# Edited\n"));
    expect(next.id).not.toBe(seen.id);
    expect(await channel.answer(next.id, { kind: "feedback", text: "Slower" })).toEqual(ARRIVED);
  });

  test("keeps a dialog after an answer that does not fit it", async () => {
    const { ask, channel, offered } = await listening();
    const { decision } = ask("Bash", BUILD);
    const { id } = await offered();
    expect(await channel.answer(id, { kind: "approve", mode: "acceptEdits" })).toEqual(refused("does not answer"));
    expect(await channel.answer(id, { kind: "deny", reason: "x".repeat(50_001) })).toEqual(refused("more than"));
    expect(await channel.answer(id, ALLOW)).toEqual(ARRIVED);
    expect(await decision).toEqual({ behavior: "allow" });
  });

  test.each([
    ["a rule", (id) => ({ id, answer: { ...ALLOW, updatedPermissions: [] } })],
    ["an input", (id) => ({ id, answer: { ...ALLOW, updatedInput: { command: "ls" } } })],
    ["another mode", (id) => ({ id, answer: { kind: "approve", mode: "bypassPermissions" } })],
    ["another dialog's id", () => ({ id: "other", answer: ALLOW })],
  ])("leaves the dialog to the terminal when a response has %s", async (_, responseTo) => {
    const { ask, home, start } = channelScene();
    const server = await serve(home.configDir, ({ id }, exchange) =>
      exchange.respond({ kind: "answer", ticket: "t", ...responseTo(id) }),
    );
    onTestFinished(server.close);
    start();
    expect(await ask("Bash", BUILD).decision).toBeNull();
  });

  test.each([
    ["on an older Claude Code", "2.1.295", BUILD],
    ["of a dialog that is too large", "2.1.358", { command: "x".repeat(700_000) }],
  ])("holds nothing %s", async (_, version, input) => {
    const { ask, start, openWindow } = channelScene();
    await openWindow();
    start(version);
    expect(await ask("Bash", input).decision).toBeNull();
  });

  test("lets go when it is turned off, and then has no socket and holds nothing", async () => {
    const { ask, home, channel, offered } = await listening();
    const first = ask("Bash", BUILD);
    await offered();
    await channel.listen([]);
    expect(await first.decision).toBeNull();
    await first.end();
    expect([socketsIn(home.configDir), channel.state]).toEqual([[], { held: [], answered: [], reachable: [] }]);
    expect(await ask("Bash", BUILD).decision).toBeNull();
  });

  test("passes over a stale socket, which the next window removes", async () => {
    const { ask, home, start, openWindow } = channelScene();
    const stale = leaveStaleSocket(home);
    expect(socketsIn(home.configDir)).toEqual([stale]);
    start();
    expect(await ask("Bash", BUILD).decision).toBeNull();
    await openWindow();
    await until(() => !fs.existsSync(stale));
    expect(socketsIn(home.configDir)).toHaveLength(1);
  });

  test("forgets a session that has crashed", async () => {
    const { ask, session, channel, offered, crash } = await listening();
    ask("Bash", BUILD);
    await offered();
    await until(() => channel.state.reachable.length > 0);
    crash();
    await until(() => channel.state.held.length + channel.state.reachable.length === 0);
    expect(await channel.send(session.id, "Hello")).toEqual(refused("cannot be reached"));
  });

  test("delivers replies in order, never as commands, and never to the session after a /clear", async () => {
    const { session, channel, prompts, link } = await listening();
    await until(() => channel.state.reachable.includes(session.id));
    const replies = ["Go on\nplease", " \x1b[0m!ls", "/clear"];
    expect(await Promise.all(replies.map((one) => channel.send(session.id, one)))).toEqual(replies.map(() => ARRIVED));
    expect(await channel.send(session.id, " \n")).toEqual(refused("nothing to send"));
    link.sessionId = async () => "cleared";
    expect(await channel.send(session.id, "Too late")).toEqual(refused("cannot be reached"));
    expect(prompts).toEqual(["Go on\nplease", "Reply: !ls", "Reply: /clear"]);
  });

  test("logs each answer and reply on one line, with secrets masked", async () => {
    const { ask, session, channel, offered, log } = await listening();
    ask("Bash", { command: "API_TOKEN=hunter2 deploy" });
    await channel.answer((await offered()).id, { kind: "deny", reason: "Use\nDB_PASSWORD=hunter3" });
    await until(() => channel.state.reachable.length > 0);
    await channel.send(session.id, "PGPASSWORD=hunter4");
    expect(log).toEqual([
      `Answer to Bash "API_TOKEN=*** deploy" in session ${session.id}: deny "Use DB_PASSWORD=***". It arrived.`,
      `Reply to session ${session.id}: "PGPASSWORD=***". It arrived.`,
    ]);
  });

  test("refuses what is no message, or too large, and listens on", async () => {
    const { home, openWindow } = channelScene();
    await openWindow();
    const [socket] = socketsIn(home.configDir);
    const isTaken = async (url, body) => (await postTo(socket, url, body).catch(() => ({ ok: false }))).ok;
    const ping = JSON.stringify({ kind: "ping" });
    for (const body of ["", "{", "null", '{"kind":"dialog"}', ping + " ".repeat(MESSAGE_BYTES)])
      expect(await isTaken(PROTOCOL_PATH, body)).toBe(false);
    expect([await isTaken("/v1", ping), await isTaken(PROTOCOL_PATH, ping)]).toEqual([false, true]);
  });

  test("keeps its folder and socket to the user, and restores a deleted socket", async () => {
    const { home, channel } = await listening();
    const folder = path.join(home.configDir, "waypoint/sockets");
    fs.rmSync(socketsIn(home.configDir)[0]);
    fs.chmodSync(folder, 0o777);
    await channel.listen([home.configDir]);
    const modes = [folder, ...socketsIn(home.configDir)].map((one) => fs.statSync(one).mode & 0o777);
    expect(modes).toEqual([0o700, 0o600]);
  });

  test("does not listen through a link, on too long a path, or on Windows", async () => {
    const { home, openWindow } = channelScene();
    fs.mkdirSync(path.join(home.configDir, "waypoint"), { recursive: true });
    fs.symlinkSync(home.workspace, path.join(home.configDir, "waypoint/sockets"));
    const { channel, log } = await openWindow();
    expect([channel.isListening, log]).toEqual([false, [expect.stringContaining("not a folder of your own")]]);
    expect(obstacleIn(`/${"é".repeat(38)}`)).toBeNull();
    expect(obstacleIn(`/${"é".repeat(38)}x`)).toContain("too long");
    expect(obstacleIn(home.configDir, "win32")).toContain("Linux or macOS");
  });

  test("is tested by the doctor", async () => {
    const { home, start, openWindow } = channelScene();
    const lines = (isOn) => channelLines(home.configDir, 1, isOn);
    leaveStaleSocket(home);
    expect(await lines(false)).toEqual([["Answering from the panel is off"]]);
    expect((await lines(true))[0][1]).toContain("Trust the workspace");
    const { channel } = await openWindow();
    expect((await lines(true))[0][1]).toContain("Install the companion");
    start();
    await until(() => channel.state.reachable.length > 0);
    expect(await lines(true)).toEqual([[expect.stringContaining("1 window listening, 1 session connected"), false]]);
  });
});

test("a long poll keeps what is sent between two requests, and gives up on a companion that does not return", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const [onLost, respond] = [vi.fn(), vi.fn()];
  const poll = new LongPoll(onLost);
  poll.renew({ respond, onAbort() {} });
  vi.advanceTimersByTime(RENEW_AFTER_MS);
  const outcome = poll.send(() => ({ kind: "reply" }));
  poll.renew({ respond, onAbort() {} });
  expect(respond.mock.calls.flat()).toEqual([{ kind: "none" }, { kind: "reply" }]);
  expect(onLost).not.toHaveBeenCalled();
  vi.advanceTimersByTime(PATIENCE_MS);
  expect([await outcome, onLost.mock.calls.length]).toEqual(["unconfirmed", 1]);
});
