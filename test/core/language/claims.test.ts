import fc from "fast-check";
import { expect, test } from "vitest";
import { stepClaimsIn } from "../../../src/core/language/claims";
import { reportIn } from "../../../src/core/language/report";

test.each([
  ["Step 3 is done.", "step 3 done"],
  ["**STEP 3** complete!\r\n", "step 3 done"],
  ["I have finished WP2.", "wp 2 done"],
  ["Steps 1-3 are now complete.", "step 1,step 2,step 3 done"],
  ["Phases 1 and 2 are done. Now phase 3.", "phase 1,phase 2 done; phase 3"],
  ["Step 1 done, now step 2.", "step 1 done; step 2"],
  ["✅ Step 2", "step 2 done"],
  ["## Step 2: Remove the field", "step 2"],
  ["Now change B: the delay.", "change b"],
  ["Step 3 is not done.", ""],
  ["Step 4 depends on this.", ""],
  ["Once step 3 is done, I will push.", ""],
  ["Is step 3 done?", ""],
  ["Now let me fix a test.", ""],
  ['The log says "step 3 is done".', ""],
  ["```\nStep 3 is done\n```", ""],
  ["Step 1: bucket\n\nStep 2: rollout", ""],
])("%j claims %j", (message, expected) => {
  const claims = stepClaimsIn(message).map(({ names, done }) => `${names}${done ? " done" : ""}`);
  expect(claims.join("; ")).toBe(expected);
});

test.each([
  ["All tests pass. Shall I continue with step 3?", "unfinished"],
  ["Implementation is complete. Step 3 is not implemented.", "unfinished"],
  ["Phases 1-3 are done. Phase 4 is only partially done.", "unfinished"],
  ["Here's what went wrong: it sent every alert twice.", "unfinished"],
  ["All tests pass again, since I reverted my changes.", "unfinished"],
  ["Summary: I couldn't get the migration to run.", "unfinished"],
  ["Summary: the alert does not work: every request hangs.", "unfinished"],
  ["I'm blocked on the credentials. Here's what I did.", "unfinished"],
  ["The changes have been reverted and all tests pass again.", "unfinished"],
  ["Done. If this approach doesn't work, tell me.", "nothing"],
  ["All four phases are done. You still need to set REDIS_URL.", "nothing"],
  ["Unknown methods return 501 Not Implemented.", "nothing"],
])("%j reports %s", (message, claim) => expect(reportIn(message).claim).toBe(claim));

test("any message gives claims of bounded size, whatever its line ends", () => {
  const word = fc.constantFrom(
    "Step",
    "steps",
    "WP",
    "1",
    "999",
    "-",
    "and",
    "is",
    "done",
    ".",
    "\n",
    "`",
    "now",
    "✅",
  );
  fc.assert(
    fc.property(fc.array(fc.oneof(word, fc.string()), { maxLength: 40 }), (words) => {
      const message = words.join(" ");
      const claims = stepClaimsIn(message);
      for (const { text } of claims) expect(text.length).toBeLessThanOrEqual(160);
      expect(stepClaimsIn(message.replaceAll("\n", "\r\n"))).toEqual(claims);
    }),
  );
});
