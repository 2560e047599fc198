import fs from "node:fs";
import { expect, test } from "vitest";
import { parsePlan } from "../../src/core/plan/parse";
import { tick } from "../support/configDir";
import { planText, scratchHome, statusIn, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const url = (number) => `https://github.com/acme/api/pull/${number}`;
const seenAs =
  (need, fields = {}) =>
  (pull) => ({
    pull,
    seen: { title: "Title", need: { details: [], ...need }, at: 1, since: 1, commit: "a", parent: null, ...fields },
    problem: null,
  });

function onPlan(home, text = planText("Limiter", "~ Core", "  Rollout")) {
  return home.session().add(t.prompt("Go"), t.approval(text, home.plan(text)));
}

test.each([
  [`See ${url(7)}/files#diff-1.`, [url(7)]],
  [`> 1. [the fix](${url(7)}?w=1)`, [url(7)]],
  [`- a\n\n  <${url(7)}>`, [url(7)]],
  ["[the fix](#13) and [its twin](group/project!6677)", [13, 6677]],
  ["- MR: !6677", [6677]],
  ["Fixes #123, see [notes](docs/notes.md#2) and [above](#2-rollout)", []],
  [`Run \`gh pr view ${url(7)}\` <!-- ${url(8)} -->\n\n\`\`\`\n${url(9)}\n\`\`\``, []],
  [`## Context\n\n${url(7)}`, []],
])("a step with %j names %j", (body, expected) => {
  const { steps, outside } = parsePlan(`## [ ] WP1: A\n\n${body}`);
  expect([...steps[0].pulls, ...outside.pulls].map((one) => one.pull?.url ?? one.number)).toEqual(expected);
});

test("one made while a step is current is that step's as a guess, until the plan says otherwise", () => {
  const home = scratchHome();
  const [second, over] = [planText("Limiter", "x Core", "~ Rollout"), planText("Limiter", "x Core", "x Rollout")];
  const session = onPlan(home).add(t.pullLink(url(1)), t.write(home.planPath(), second));
  session.add(t.pullLink(url(2)));
  session.add(t.write(home.plan(over), over));
  const pulls = () => statusIn(home).plans[0].pulls.map(({ step, stepGuessed }) => [step, stepGuessed]);
  expect(pulls()).toEqual([
    [3, true],
    [5, true],
  ]);
  fs.rmSync(session.transcript);
  home.plan(`${over}- PR: ${url(1)}`);
  expect(pulls()).toEqual([
    [5, false],
    [5, true],
  ]);
});

test("one that was only looked at is offered and not polled, until the user tracks it", () => {
  const home = scratchHome();
  const session = onPlan(home).add(t.bash("gh pr diff 7 -R acme/api"));
  const window = windowOn(home, {}, seenAs({ name: "open", move: "none" }));
  expect(window.panel()).toMatchObject({ pulls: { rows: [] }, offers: [{ link: { label: "#7" } }] });
  expect(window.snapshot().pulls.size).toBe(0);
  window.scanner.writes.choose({ kind: "trackPull", url: url(7), session: session.id, plan: null, at: tick() });
  expect(window.panel()).toMatchObject({ pulls: { rows: [{ link: { label: "#7" } }] }, offers: [] });
});

test("an untracked one stays away, whoever names it again", () => {
  const home = scratchHome();
  const session = onPlan(home, planText("Limiter", `~ Core\n- PR: ${url(7)}`));
  windowOn(home).scanner.writes.choose({ kind: "untrackPull", url: url(7).replace("acme", "ACME"), at: 1 });
  session.add(t.pullLink(url(7)));
  expect(statusIn(home)).toMatchObject({ plans: [{ pulls: [] }], sessions: [{ pulls: [] }] });
});

test("a named one that is missing goes everywhere, while a merged one stays on its step", () => {
  const home = scratchHome();
  onPlan(home, planText("Limiter", `~ Core\n- PR: ${url(1)}, ${url(2)}`));
  const merged = seenAs({ name: "merged", move: "none" });
  const window = windowOn(home, {}, (pull) => (pull.number === 1 ? merged(pull) : { pull, seen: null, missing: true }));
  expect(window.status().plans[0].pulls).toMatchObject([{ url: url(1), need: "merged" }]);
  expect(window.panel()).toMatchObject({ pulls: { rows: [] }, steps: [{ pulls: [{ label: "#1 merged" }] }] });
});
