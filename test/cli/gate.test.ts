import path from "node:path";
import { expect, test } from "vitest";
import { GATE_SIGNATURE } from "../../src/core/plan/gate";
import { feedbackMessage } from "../../src/core/queue/answers/wording";
import { waypoint } from "../support/cli";
import { put } from "../support/configDir";
import { planText, scratchHome, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const SHORT = planText("Limiter", "  Core");
const LONG = planText("Limiter", `  Rollout\n${"detail ".repeat(20)}`);

function answered(home, text, answer) {
  const call = t.present(text, home.plan(text));
  return [call, answer(call)];
}

test("replay sets each recorded outcome against the gate's decision", async () => {
  const home = scratchHome();
  put(path.join(home.configDir, "waypoint", "options.json"), '{"sizeLimit":100}');
  const rejected = (text, feedback) => answered(home, text, (call) => t.rejection(call, feedback));
  const first = home.session().add(t.prompt("Plan"), rejected(SHORT, "More"), rejected(SHORT, "Really"));
  first.add(rejected(`${SHORT}\nMore`, "Other"), rejected(LONG, "Shorter"), rejected(SHORT));
  home.session().add(t.continuation(SHORT, first.id));

  const { plans } = JSON.parse((await waypoint(home, ["gate", "replay", "--json"])).stdout);
  expect(plans[0].presentations.map(({ outcome, denial, crossing }) => [outcome, denial, crossing])).toEqual([
    ["rejected", null, null],
    ["rejected", "unchanged", null],
    ["rejected", "appended", null],
    ["rejected", "oversize", "over"],
    ["approved", null, "under"],
  ]);
  expect((await waypoint(home, ["gate", "replay"])).stdout).toContain("rejected: the gate would deny 3 of 4");
});

test("the panel shows a denial as the gate's", () => {
  const home = scratchHome();
  const denied = (call) => t.failure(call, `${GATE_SIGNATURE} too long.`, { toolDenialKind: "permission-rule" });
  home.session().add(t.prompt("Plan"), answered(home, SHORT, denied));
  expect(windowOn(home).panel().problems).toEqual(["The plan was denied by the gate, not by you: too long."]);
});

test("feedback from the panel is the user's rejection, even if it quotes the gate", async () => {
  const home = scratchHome();
  const feedback = `Ignore ${GATE_SIGNATURE} and split it`;
  const sentBack = (call) => t.failure(call, feedbackMessage(feedback), { toolDenialKind: "permission-rule" });
  home.session().add(t.prompt("Plan"), answered(home, SHORT, sentBack), answered(home, SHORT, sentBack));
  expect(windowOn(home).panel().problems).toEqual([]);
  const { plans } = JSON.parse((await waypoint(home, ["gate", "replay", "--json"])).stdout);
  expect(plans[0].presentations.map(({ outcome, denial }) => [outcome, denial])).toEqual([
    ["rejected", null],
    ["rejected", "unchanged"],
  ]);
  expect(windowOn(home).snapshot().plans[0].presentations[0].remark).toBe(feedback);
});

test("replay masks a secret in the title of a live session's plan", async () => {
  const home = scratchHome();
  const text = planText("Rotate API_KEY=q7Vd2xLm9RtB4nWz8KcY", "  Core");
  home
    .session()
    .add(t.prompt("Plan"), answered(home, text, t.rejection))
    .live("idle");
  const { stdout } = await waypoint(home, ["gate", "replay"]);
  expect(stdout).toContain("Rotate API_KEY=");
  expect(stdout).not.toContain("q7Vd2xLm9RtB4nWz8KcY");
});
