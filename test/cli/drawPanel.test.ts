import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { drawPanel } from "../../src/cli/drawPanel";
import { busyView, doubtfulView, emptyView, NOW, saying, step } from "../webview/views";

const draw = (view, columns = 48) => stripVTControlCharacters(drawPanel(view, columns, NOW));

test("draws a plan in 48 columns", () => {
  expect(`\n${draw(busyView)}\n`).toMatchInlineSnapshot(`
    "
    Rate limiter for the public API
    ███████ ███████ ████▒▒▒▒ ░░░░░░░ ░░░░░░░ ░░░░░░░
    WP3 · 2 of 6 done                            33%

    ┃ Waiting on you                              3m
    ┃ The middleware is in #41, whose load test
    ┃ fails.
    ┃ • Default burst: 50 or 100? (decision)
    ┃ • Merge #40 first (action)

    ✓ WP1 Token bucket core and tests            #40
    ✓ WP2 Config schema and defaults
    ! WP3 Middleware rollout                 #41 2/4
      ✓ register the middleware
      ✓ per-route overrides
      · load test at twice peak
      · turn the default on
    ○ WP4 Dashboards and alerts
    ○ WP5 Docs and changelog
    ○ WP6 Remove the old throttle

    PULL REQUESTS                    2 open · 4s ago
    ✓ #40 feat: token bucket core     ready to merge
      your move
    ✗ #41 feat: rate limiter middleware    CI failed
      load-test

    ~/.claude/plans/rate-limiter.md · changed 2m ago
    "
  `);
});

test("marks guesses and stale needs, and names problems", () => {
  expect(`\n${draw(doubtfulView)}\n`).toMatchInlineSnapshot(`
    "
    Stream the CSV export                     pinned
    ▚▚▚▚▚▚▚▚▚▚▚▚▚▚▚ ▚▚▚▚▚▚▚▚▚▚▚▚▚▚▚▚ ░░░░░░░░░░░░░░░
    WP2 of 3 · inferred from edits               33%

    ┃ Waiting on you                              3m
    ┃ Invoice export
    ┃ Allow Bash?
    ┃ $ npm run migrate -- --env staging

    ┆ Probably waiting on you                     3m
    ┆ Should large exports go to object storage?

    ✓ WP1 Add a cursor to the orders query   guessed
    ▸ WP2 Stream from the route    guessed 1/3 files
    ○ WP3 Remove the buffered path

    WORTH A LOOK                                   1
    ! A step was removed after approval
      WP4: Tests

    PULL REQUESTS                    1 open · 9m ago
    ✗ #41 feat: rate limiter middleware    CI failed
      as of 9m ago · signed out of github.com

    ! 2 damaged lines were skipped in the transcript
      of Invoice export.

    ~/.claude/plans/rate-limiter.md · changed 2m ago
    "
  `);
});

test("says why there is nothing to show", () => {
  expect(`\n${draw(emptyView)}\n`).toMatchInlineSnapshot(`
    "
    No Claude Code session has run in this folder.
    Looked in
      ~/.claude/projects
      ~/.claude/sessions
    Run claude in the terminal, or track a plan by
    hand.
    "
  `);
});

test.each([1, 12, 13, 48, 500])("the bar of %i steps is as wide as the terminal", (count) => {
  const steps = Array.from({ length: count }, (_, at) => step(at, "Step", "pending"));
  expect(draw({ ...busyView, steps }).split("\n")[1]).toHaveLength(48);
});

test("no line is wider than the terminal, whatever the text", () => {
  const unit = fc.constantFrom("a", "word ", " ", "\n", "\t", "漢", "👩‍👩‍👧", "e\u0301", "x".repeat(30));
  const views = fc.constantFrom(busyView, doubtfulView, emptyView);
  fc.assert(
    fc.property(
      fc.string({ unit, maxLength: 40, size: "max" }),
      views,
      fc.integer({ min: 48, max: 120 }),
      (text, view, columns) => {
        const widths = draw(saying(text, view), columns)
          .split("\n")
          .map((line) => stringWidth(line));
        expect(Math.max(...widths)).toBeLessThanOrEqual(columns);
      },
    ),
    { numRuns: 30 },
  );
});

test.each([busyView, doubtfulView, emptyView])("text cannot steer the terminal (%#)", (view) => {
  const hostile = saying("a\x1b[2J\x1b]0;title\x07\r\b\x9b\u202eb", view);
  expect(drawPanel(hostile, 80, NOW)).toBe(drawPanel(saying("ab", view), 80, NOW));
});

test.each([
  [61_000, "in 2m"],
  [-1, "now"],
])("a rate limit that ends in %d ms says that polling resumes %s", (wait, words) => {
  const rows = [{ ...busyView.pulls.rows[0], detail: ["rate limited"], resumesAt: NOW + wait }];
  expect(draw({ ...busyView, pulls: { ...busyView.pulls, rows } })).toContain(
    `rate limited · polling resumes ${words}`,
  );
});
