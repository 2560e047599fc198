import { describe, expect, test, vi } from "vitest";
import { readAppended } from "../../src/agents/claude/appended";
import { denialMessage, feedbackMessage } from "../../src/core/queue/answers/wording";
import { watchForPaste, watchTranscript } from "../../src/tracker/answers/arrival";
import { until } from "../support/channel";
import { scratchHome, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const ARRIVED = { arrived: true };
const lost = (why) => ({ arrived: false, reason: expect.stringContaining(why) });
const fromPanel = (text) => ({ ...t.prompt(text), origin: { kind: "plugin", name: "waypoint", asUser: true } });
const refusal = (call, message) => {
  const entry = t.result(call, message);
  entry.message.content[0].is_error = true;
  return { ...entry, toolDenialKind: "permission-rule" };
};

async function sendTo(sent, ...earlier) {
  const home = scratchHome();
  const session = home.session().add(t.prompt("Work"), ...earlier);
  session.live("busy");
  const { snapshot, scanner } = windowOn(home);
  snapshot();
  let looks = 0;
  const disk = {
    registrationOf: async (id) => scanner.registrationOf(id),
    appended(id, offset) {
      looks++;
      return readAppended(scanner.transcriptOf(id), offset);
    },
  };
  const awaitArrival = await watchTranscript(disk, session.id, 1);
  return { session, delivery: awaitArrival(sent), looks: () => looks };
}

describe("a reply", () => {
  test("waits for as long as the session works, and arrives with its line", async () => {
    const { session, delivery, looks } = await sendTo({ kind: "reply", text: "/clear\tit\r\nnow " });
    await until(() => looks() > 30);
    session.add(fromPanel("Reply: /clear\tit\nnow"));
    expect(await delivery).toEqual(ARRIVED);
  });

  test("is lost if the session comes to rest without it, whatever else was said", async () => {
    const { session, delivery } = await sendTo({ kind: "reply", text: "ok" }, fromPanel("ok"));
    session.add(t.prompt("ok"), fromPanel("look")).live("idle");
    expect(await delivery).toEqual(lost("stopped without taking"));
  });
});

const DENY = { kind: "deny", reason: "Not today" };
const CHOICES = { kind: "choices", choices: [{ options: [], text: "Asia" }] };
const TERMINAL = lost("in the terminal first");

test.each([
  ["a Deny with its reason", DENY, (call) => refusal(call, denialMessage("Not today")), ARRIVED],
  ["a Deny without one", { ...DENY, reason: "" }, (call) => refusal(call, denialMessage("")), ARRIVED],
  ["feedback", { kind: "feedback", text: "A\n\nB" }, (call) => refusal(call, feedbackMessage("A\n\nB")), ARRIVED],
  ["a Deny whose call ran", DENY, (call) => t.result(call), TERMINAL],
  [
    "a Deny whose call runs on",
    DENY,
    (call) => ({ type: "call-started", toolUseId: call.message.content[0].id }),
    TERMINAL,
  ],
  ["a Deny that lost to a No", DENY, (call) => t.rejection(call), TERMINAL],
  ["an Allow", { kind: "allow" }, (call) => t.result(call), ARRIVED],
  ["an Allow that lost to a No", { kind: "allow" }, (call) => t.rejection(call), TERMINAL],
  ["a typed answer", CHOICES, (call) => t.result(call, '"Where?"="Asia"'), ARRIVED],
  ["a typed answer that lost to an option", CHOICES, (call) => t.result(call, '"Where?"="EU"'), TERMINAL],
])("the call's own result tells of %s", async (_, answer, ending, expected) => {
  const [call, other] = [t.call("Bash", { command: "ls" }), t.call("Bash", { command: "pwd" })];
  const { session, delivery } = await sendTo({ kind: "answer", call: call.message.content[0].id, answer }, call, other);
  session.add(t.result(other), ending(call));
  expect(await delivery).toEqual(expected);
});

test.each([
  ["paste", "My draft. (via Waypoint): Name it.\nNow. Thanks"],
  ["copy", "Name it.\nNow."],
])("a %s arrives with the prompt that holds it, and with no earlier or other one", async (_, prompt) => {
  const home = scratchHome();
  const session = home.session().add(t.prompt("(via Waypoint): Name it.\nNow."));
  session.live("idle");
  const { snapshot, scanner } = windowOn(home);
  snapshot();
  const appended = vi.fn((id, offset) => readAppended(scanner.transcriptOf(id), offset));
  const [onArrival, dispose] = [vi.fn(), vi.fn()];
  const subscribe = vi.fn(() => ({ dispose }));
  await watchForPaste({ scanService: { appended }, subscribe }, session.id, "Name it.\r\nNow.", onArrival);
  const publish = () => subscribe.mock.calls[0][0](snapshot());

  session.add(t.prompt("Name it."), t.prompt("(via Waypoint): Fix the checks"));
  publish();
  publish();
  await expect.poll(() => appended).toHaveBeenCalledTimes(3);
  expect(onArrival).not.toHaveBeenCalled();
  session.add(t.prompt(prompt));
  publish();
  await expect.poll(() => [onArrival.mock.calls.length, dispose.mock.calls.length]).toEqual([1, 1]);
});
