import { randomUUID } from "node:crypto";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { pasteObstacle, pasteOf, promptText } from "../../src/agents/claude/prompt";
import { attachCommand, environmentFor, extensionLink, resumeCommand } from "../../src/agents/claude/resume";
import { sessionLocation } from "../../src/core/view/sessions/location";
import { notifierFor } from "../../src/system/desktop";
import { LocalScanService } from "../../src/tracker/scan/localScanService";
import { scopeOf } from "../support/configDir";
import { scratchHome } from "../support/scan";
import * as t from "../support/transcript";

function registered(status, fields = {}) {
  const home = scratchHome();
  const scanService = new LocalScanService(
    { scope: scopeOf(home), now: Date.now, mode: "once" },
    { onScan() {}, onFailure() {} },
  );
  return scanService.registrationOf(home.session().live(status, fields).id);
}

test.each([
  ["waiting", { waitingFor: "permission prompt" }, /dialog is open/],
  ["waiting", { waitingFor: "input needed" }, /dialog is open/],
  ["waiting", { waitingFor: "dialog open" }, /menu is open/],
  ["idle", { status: undefined }, /still starting/],
  ["idle", { entrypoint: "sdk-cli" }, /no prompt/],
  ["idle", { kind: "bg", jobId: "403fa3b1", unwatched: true }, /in the background/],
])("nothing is pasted into %s %o", async (status, fields, why) => {
  expect(pasteObstacle(await registered(status, fields))).toMatch(why);
});

test.each(["idle", "busy", "shell"])("text may be pasted into a session that is %s", async (status) => {
  const registration = await registered(status);
  expect(pasteObstacle(registration)).toBeNull();
  expect(pasteObstacle({ ...registration, verified: false })).toMatch(/cannot check/);
});

test("text may be pasted into a job that is back from the agent view", async () => {
  expect(pasteObstacle(await registered("idle", { kind: "bg", jobId: "403fa3b1" }))).toBeNull();
});

test("a session that has ended has no process to paste into", async () => {
  expect(await registered("idle", { sessionId: "another" })).toBeNull();
});

test("a paste keeps its lines, and stands apart from a draft unless it is a slash command", () => {
  expect(pasteOf("About\r\n\t“it”\x1b[201~:\n")).toBe("\x1b[200~ (via Waypoint): About\n    “it”: \x1b[201~");
  expect(pasteOf({ line: "/waypoint:review " })).toBe("\x1b[200~/waypoint:review \x1b[201~");
  expect(promptText("\n /src/a.ts")).toBe("“/src/a.ts”");
});

test("no text becomes a command, or a key that could end the paste", () => {
  const unit = fc.constantFrom("!", "/", " ", "\r", "\n", "\t", "\x1b", "\x9b", "\x03", "[201~", "\ufeff", "a");
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      const between = pasteOf(text).slice("\x1b[200~".length, -"\x1b[201~".length);
      expect(between).not.toMatch(/^\s*[!/]|[^\P{Cc}\n]/u);
    }),
  );
});

test("a session elsewhere says where", async () => {
  const registration = await registered("idle");
  expect(sessionLocation(registration, true)).toMatch(/another window.*shop-api/);
  expect(sessionLocation(registration, false)).toMatch(/outside this window/);
  expect(sessionLocation({ ...registration, driver: "vscode" }, true)).toMatch(/own panel/);
  expect(sessionLocation({ ...registration, driver: "program" }, true)).toMatch(/script/);
  expect(sessionLocation({ ...registration, verified: false }, false)).toMatch(/container/);
});

test("only a UUID is resumed", () => {
  const id = randomUUID();
  expect(resumeCommand(id)).toBe(`claude --resume ${id}`);
  for (const other of ["", "--help", `${id} copy`, `${id}\n`]) expect(() => resumeCommand(other)).toThrow(/UUID/);
});

test("a background session is attached to by its job's id, and by nothing else", async () => {
  const { job, offScreen } = await registered("idle", { kind: "bg", jobId: "403fa3b1", unwatched: true });
  expect([attachCommand(job), offScreen]).toEqual(["claude attach 403fa3b1", true]);
  for (const other of [null, "", "--help", `${job}; ls`, `${job}\n`])
    expect(() => attachCommand(other)).toThrow(/job id/);
});

test("the link to Anthropic's extension carries the session, and no prompt", () => {
  const id = randomUUID();
  expect(extensionLink("vscode-insiders", id)).toBe(`vscode-insiders://anthropic.claude-code/open?session=${id}`);
  expect(() => extensionLink("vscode", `${id}&prompt=hi`)).toThrow(/UUID/);
});

test("the config dir is named only when the terminal would not find it", () => {
  const [usual, other] = [join(homedir(), ".claude"), resolve("/work-config")];
  expect(environmentFor(usual, undefined)).toEqual({});
  expect(environmentFor(other, other)).toEqual({});
  expect(environmentFor(other, undefined)).toEqual({ CLAUDE_CONFIG_DIR: other });
  expect(environmentFor(usual, other)).toEqual({ CLAUDE_CONFIG_DIR: null });
});

test("a system notification's text is never part of a script", () => {
  const text = '-x "a" <b> & \\n';
  expect(notifierFor("linux", text).args.slice(-3)).toEqual(["--", "Waypoint", '-x "a" &lt;b&gt; &amp; \\\\n']);
  expect(notifierFor("darwin", text).args.slice(-2)).toEqual(["Waypoint", text]);
  expect(notifierFor("win32", text)).toEqual({ ...notifierFor("win32", ""), env: { WAYPOINT_TEXT: text } });
});

test("a new session's first line is found without waiting for the next look", async () => {
  const home = scratchHome();
  const listener = { onScan() {}, onFailure: expect.unreachable };
  const scanService = new LocalScanService({ scope: scopeOf(home), now: Date.now, mode: "once" }, listener);
  const session = home.session().live();
  await scanService.refresh();
  session.add(t.prompt("Say hello"));
  expect((await scanService.appended(session.id, 0)).events).toMatchObject([{ kind: "prompt", text: "Say hello" }]);
});
