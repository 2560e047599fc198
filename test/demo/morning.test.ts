import { expect, onTestFinished, test } from "vitest";
import { focusOf } from "../../src/core/view/focus";
import { listView } from "../../src/core/view/sessions/listView";
import { stateText } from "../../src/core/view/sessions/stateWords";
import { statusLine } from "../../src/core/view/statusLine";
import { ScratchHome } from "../support/configDir";
import { startGitHub } from "../support/forges";
import { morning } from "./morning";
import { story } from "./story";
import { demoTracker } from "./tracker";

test("the busy morning reads at a glance, with one count", async () => {
  const scratch = new ScratchHome();
  const forge = await startGitHub();
  const tracker = demoTracker(scratch, forge);
  onTestFinished(async () => {
    tracker.dispose();
    await forge.close();
    scratch.remove();
  });
  morning(scratch, forge);
  for (const { play } of story(scratch, forge)) play();
  await tracker.refresh();

  const { snapshot } = tracker;
  const { groups, needsYou } = listView(snapshot, null, Date.now());
  expect([needsYou, groups[0].rows.length]).toEqual([3, 3]);
  expect(statusLine(snapshot, focusOf(snapshot, { pinned: null, inTerminal: null })).text).toBe(
    "WP3 · 2/6 · 3 need you · 1 working · 1 silent",
  );
  const lines = groups.flatMap(({ name, rows }) =>
    rows.map(({ state, place, age }) => `${name}: ${stateText(state)} (${state.tone}), ${place}, ${age}`),
  );
  expect(lines).toMatchInlineSnapshot(`
    [
      "needsYou: Question Bump or retag? (attention), shop-api, 52m",
      "needsYou: Allow git push (attention), billing, 18m",
      "needsYou: #52 ready to merge (good), shop-api, now",
      "working: Silent in bun verify (attention), billing, 47m",
      "working: Editing limits.ts (muted), shop-api, now",
      "idle: Idle (null), shop-api, now",
      "idle: Not checked 40 files (attention), shop-api, now",
      "idle: Needs a look · npm test failed, and was not seen to pass since (and 1 more finding). (attention), shop-api, now",
      "idle: Ended (null), shop-api, 1d",
      "idle: Ended (null), shop-api, 2d",
      "idle: Ended (null), shop-api, 3d",
      "idle: Tests fail 1 file (muted), shop-api, 4d",
    ]
  `);
});
