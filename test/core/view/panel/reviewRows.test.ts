import { expect, test } from "vitest";
import { reviewableFile } from "../../../../src/core/receipt/review/reviewed";
import { reviewView, stepToReview, tickOf } from "../../../../src/core/view/panel/reviewRows";

const file = (path, changedAt, session = "one") => ({ path, session, changedAt });
const ticked = (...items) => new Map(items.map((item) => [item.key, item]));
const steps = [10, 20, 30].map((line) => ({ line, label: `WP${line}`, title: "" }));
const receiptOf = (...byStep) => ({
  query: { subject: { kind: "plan", id: "plan" } },
  files: byStep.flatMap(([, ...files]) => files),
  steps: byStep.map(([line, ...files]) => ({ line, files })),
});

test("a file's tick clears when it changes again, and is not another session's", () => {
  const reviewed = ticked(reviewableFile(file("/a.ts", 5)));
  const isTicked = (one) => tickOf(reviewableFile(one), reviewed).checked;
  expect([file("/a.ts", 5), file("/a.ts", 6), file("/b.ts", 5), file("/a.ts", 5, "two")].map(isTicked)).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

test("a file's tick clears when the disk changes, unless it was stored without a version", () => {
  const onDisk = (version) => reviewableFile({ ...file("/a.ts", 5), version });
  const isTicked = (tick, version) => tickOf(onDisk(version), ticked(tick)).checked;
  expect(["one", "two", ""].map((version) => isTicked(onDisk("one"), version))).toEqual([true, false, false]);
  expect(isTicked({ key: onDisk("").key, changedAt: 5 }, "two")).toBe(true);
});

test("a tick vouches only for the turns that were shown, and ticks add up", () => {
  const span = (earlierChangeAt, changedAt) => reviewableFile({ ...file("/a.ts", changedAt), earlierChangeAt });
  const [first, second, third, all] = [span(0, 1), span(1, 2), span(2, 3), span(0, 3)];
  const after = (...items) => {
    const reviewed = items.reduce((ticks, item) => ticked(tickOf(item, ticks).toggle.item), new Map());
    return [first, second, third, all].map((item) => tickOf(item, reviewed).checked);
  };
  expect(after(third)).toEqual([false, false, true, false]);
  expect(after(first, third)).toEqual([false, false, true, false]);
  expect(after(first, second, third)).toEqual([true, true, true, true]);
  expect(after(all)).toEqual([true, true, true, true]);
});

test("a step's tick follows it to another line, and clears only with more work on that step", () => {
  const reviewed = ticked(stepToReview(steps[0], receiptOf([10, file("/a.ts", 5)])));
  const isTicked = (step, ...byStep) => tickOf(stepToReview(step, receiptOf(...byStep)), reviewed).checked;
  expect(isTicked({ ...steps[0], line: 12 }, [12, file("/a.ts", 5)])).toBe(true);
  expect(isTicked(steps[0], [10, file("/a.ts", 5)], [20, file("/a.ts", 6)])).toBe(true);
  expect(isTicked(steps[0], [10, file("/a.ts", 5), file("/b.ts", 6)])).toBe(false);
});

const receipt = receiptOf([10, file("/a.ts", 5)], [20, file("/b.ts", 6)]);
const comment = { subject: { kind: "plan", id: "plan" }, session: "one" };

function viewOf({ reviewed = new Map(), comments = [], registration = {} }) {
  const session = { id: "one", title: "Export", plan: "plan", registration };
  const plan = { id: "plan", sessions: ["one"], steps, presentations: [] };
  const receipts = { whole: receipt, inSpan: receipt };
  return reviewView({ reviewed, comments }, { sessions: [session], plans: [plan] }, { plan, session }, receipts);
}

test("the section counts the steps that changed something, once one is ticked", () => {
  expect(viewOf({})).toBeNull();
  expect(viewOf({ reviewed: ticked(stepToReview(steps[0], receipt)) })).toEqual({
    progress: "1 of 2 steps",
    comments: null,
  });
});

test("comments are sent to a live session, and an ended one is resumed first", () => {
  expect(viewOf({ comments: [comment, comment] }).comments).toMatchObject({
    label: "2 comments",
    send: { label: "Send to agent", intent: { name: "sendComments" } },
  });
  expect(viewOf({ comments: [comment], registration: null }).comments.send.intent).toEqual({
    kind: "resume",
    session: "one",
  });
});
