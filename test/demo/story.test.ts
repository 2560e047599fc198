import { expect, onTestFinished, test } from "vitest";
import { focusOf } from "../../src/core/view/focus";
import { panelView } from "../../src/core/view/panel/panelView";
import { queriesFor } from "../../src/core/view/panel/spans";
import { listView } from "../../src/core/view/sessions/listView";
import { stateText } from "../../src/core/view/sessions/stateWords";
import { statusLine } from "../../src/core/view/statusLine";
import { ScratchHome } from "../support/configDir";
import { startGitHub } from "../support/forges";
import { morning } from "./morning";
import { story } from "./story";
import { demoTracker } from "./tracker";

async function setUp() {
  const scratch = new ScratchHome();
  const forge = await startGitHub();
  const tracker = demoTracker(scratch, forge);
  onTestFinished(async () => {
    tracker.dispose();
    await forge.close();
    scratch.remove();
  });
  return { scratch, forge, tracker };
}

test("each scene of the demo shows what its caption says", async () => {
  const { scratch, forge, tracker } = await setUp();

  const seen: string[] = [];
  for (const { caption, play } of story(scratch, forge)) {
    play();
    await tracker.refresh();
    const focus = focusOf(tracker.snapshot, { pinned: null, inTerminal: null });
    const queries = queriesFor(focus, null, () => 0);
    const whole = await tracker.scanService.receipt(queries.whole);
    const receipts = { queries, whole, inSpan: whole, problem: null };
    const view = panelView(tracker.snapshot, focus, { layout: "auto", home: scratch.home, receipts });
    expect(view.problems).toEqual([]);
    const facts = [
      view.steps.find((step) => step.current)?.label,
      ...tracker.snapshot.waits.map((wait) => wait.kind),
      ...view.pulls.rows.map((pull) => `${pull.link.label} ${pull.need}`),
      view.changes?.summary,
      ...view.checks.map(({ command, icon }) => (command ? `${command} ${icon.meaning}` : "not checked")),
      ...whole.findings.map(({ code }) => code),
    ];
    seen.push(`${caption}: ${facts.filter(Boolean).join(", ")}`);
  }
  expect(seen).toMatchInlineSnapshot(`
    [
      "A session with no plan changes two files, and its tests fail: 2 files, npm test failed, npm run lint passed, but stale, ended-failing",
      "It reports success, and its receipt says more: 3 files, npm test failed earlier, npm run lint passed, but stale, ended-failing, tests-weakened",
      "Another session presents a plan: WP1, approval",
      "The plan is approved, and the first step starts: WP1, 1 file, not checked",
      "The first step becomes a pull request: WP2, #40 CI running, 1 file, npm test passed",
      "The agent has a question: WP2, question, #40 CI running, 1 file, npm test passed",
      "It gets its answer and moves on: WP3, #40 CI running, 3 files, npm test passed, but stale",
      "A second pull request opens, and the first is ready: WP3, pull, #40 ready to merge, #41 CI running, 3 files, npm test passed, but stale",
      "A command needs permission: WP3, permission, pull, #40 ready to merge, #41 CI running, 3 files, npm test passed, but stale",
      "The load test fails, and the other session finishes: WP3, pull, #40 ready to merge, #41 CI failed, 3 files, npm run load-test -- --rate 2x failed, ended-failing",
      "The agent hands off: WP3, handoff, #40 ready to merge, #41 CI failed, 3 files, npm run load-test -- --rate 2x failed, ended-failing",
      "You answer and merge, and it goes on: WP3, #41 CI failed, 3 files, npm run load-test -- --rate 2x failed, ended-failing",
    ]
  `);
});

test("the busy morning reads at a glance, with one count", async () => {
  const { scratch, forge, tracker } = await setUp();
  morning(scratch, forge);
  for (const { play } of story(scratch, forge)) play();
  await tracker.refresh();

  const { snapshot } = tracker;
  const groups = listView(snapshot, null, Date.now());
  expect(groups[0].rows).toHaveLength(3);
  expect(statusLine(snapshot, focusOf(snapshot, { pinned: null, inTerminal: null })).text).toBe(
    "WP3 · 2 of 6 done · 3 need you · 2 working (1 silent)",
  );
  expect(groups[0].rows[1]).toMatchObject({ checks: { text: "checked" }, pulls: [{ text: "#52 ready" }] });
  const lines = groups.flatMap(({ name, rows }) =>
    rows.map(({ state, place, age }) => `${name}: ${stateText(state)} (${state.tone}), ${place}, ${age}`),
  );
  expect(lines).toMatchInlineSnapshot(`
    [
      "needsYou: Question Bump or retag? (attention), shop-api, 52m",
      "needsYou: #52 ready to merge (good), shop-api, 25m",
      "needsYou: Allow git push (attention), billing, 18m",
      "working: Silent in bun verify (attention), billing, 47m",
      "working: Editing limits.ts (muted), shop-api, now",
      "idle: Idle (null), shop-api, now",
      "idle: Not checked · 40 files (attention), shop-api, now",
      "idle: Needs a look · npm test failed, and was not seen to pass since (and 1 more finding). (attention), shop-api, now",
      "idle: Ended (null), shop-api, 1d",
      "idle: Ended (null), shop-api, 2d",
      "idle: Ended (null), shop-api, 3d",
      "idle: Tests fail · 1 file (muted), shop-api, 4d",
    ]
  `);
});
