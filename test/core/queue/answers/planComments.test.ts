import { expect, test } from "vitest";
import { feedbackOf, wasGivenAsFeedback } from "../../../../src/core/queue/answers/planComments";
import { anchorAt, linesOf } from "../../../../src/core/receipt/review/comment";

const PLAN = "# Limiter\n\nIt is scraped.\n\n### [ ] WP1: Bucket\nIn memory.\n\n### [ ] WP2: Rollout\nAt once.\n";
const on = (line, text, count = 1) => ({
  at: 0,
  text,
  presentation: "first",
  anchor: anchorAt(linesOf(PLAN), line - 1, count),
});

test.each([PLAN, `\ufeff${PLAN.replaceAll("\n", "\r\n")}`])("feedback has each step and quotation %#", (text) => {
  expect(feedbackOf([on(9, "Slowly\n"), on(3, "By whom?"), on(6, "Swap these", 3)], text)).toBe(
    [
      "Please revise the plan:",
      "On line 3\n> It is scraped.\nBy whom?",
      "WP1: Bucket; WP2: Rollout (lines 6-8)\n> In memory.\n>\n> ### [ ] WP2: Rollout\nSwap these",
      "WP2: Rollout (line 9)\n> At once.\nSlowly",
    ].join("\n\n"),
  );
});

test("a comment follows its lines, and keeps its words when they have changed", () => {
  const text = PLAN.replace("scraped.", "scraped.\nDaily.").replace("In memory", "In Redis");
  expect(
    feedbackOf([on(6, "Why?"), on(9, "Slowly")], text)
      .split("\n\n")
      .slice(1),
  ).toEqual(["WP2: Rollout (line 10)\n> At once.\nSlowly", "On lines that have changed since\nWhy?"]);
});

const comment = on(9, "Go\tslowly\n\nplease");
const given = feedbackOf([comment], PLAN);

test.each([
  ["pasted", [null, given, null], true],
  ["pasted with a terminal's line ends", [null, given.replaceAll("\n", "\r").replace("\t", "    "), null], true],
  ["pasted on a later presentation", [null, null, given], true],
  ["given before it was written", [given, null, null], false],
  ["part of another comment", [null, `${given} do`, null], false],
  ["in feedback that was typed", [null, comment.text, null], false],
])("whether a comment was given when it is %s", (_, remarks, expected) => {
  const presentations = ["earlier", "first", "later"].map((key, index) => ({ key, remark: remarks[index] }));
  expect(wasGivenAsFeedback(comment, { presentations })).toBe(expected);
});
