import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { DAY } from "../../src/core/base/time";
import { Reviews } from "../../src/extension/review/reviews";
import { scratchHome, windowOn } from "../support/scan";

const settings = vi.hoisted(() => ({}));
vi.mock("vscode", async () => (await import("../support/vscode")).createVscode(settings));

function openWindow({ configDir }) {
  settings["waypoint.configDir"] = configDir;
  const reviews = new Reviews();
  onTestFinished(() => reviews.dispose());
  return reviews;
}

const tick = { key: "step plan WP1", owner: "plan", changedAt: Date.now() };
const comment = {
  id: "first",
  at: 1,
  text: "Why?",
  subject: { kind: "plan", id: "plan" },
  session: "one",
  path: "/shop/a.ts",
  name: "a.ts",
  isOld: false,
  document: "waypoint-diff:/a.ts",
  anchor: { start: 0, count: 1, digest: 7 },
  line: 1,
};
const SLOW = { timeout: 10_000 };

test("ticks and comments reach an open window and a later one, as does their removal", async () => {
  const home = scratchHome();
  fs.mkdirSync(path.join(home.configDir, "waypoint"), { recursive: true });
  const [first, second] = [openWindow(home), openWindow(home)];
  first.setReviewed(tick, true);
  first.save(comment);
  const stateOf = ({ reviewed, comments }) => [[...reviewed], comments];
  const saved = [[[tick.key, tick.changedAt]], [comment]];
  expect(stateOf(openWindow(home))).toEqual(saved);
  await expect.poll(() => stateOf(second), SLOW).toEqual(saved);
  second.setReviewed(tick, false);
  second.remove([comment]);
  await expect.poll(() => stateOf(first), SLOW).toEqual([[], []]);
}, 30_000);

test("a tick goes half a year after the change, and all go with their plan", () => {
  const home = scratchHome();
  const reviews = openWindow(home);
  reviews.setReviewed({ ...tick, key: "old", changedAt: Date.now() - 181 * DAY }, true);
  reviews.setReviewed(tick, true);
  reviews.save(comment);
  expect([...openWindow(home).reviewed.keys()]).toEqual([tick.key]);
  windowOn(home).scanner.writes.choose({ kind: "forget", plan: "plan", at: 0 });
  expect(openWindow(home)).toMatchObject({ reviewed: new Map(), comments: [] });
});

test("comments are kept until they have arrived, are not sent twice meanwhile, and stay if they were edited", async () => {
  const reviews = openWindow(scratchHome());
  const both = [comment, { ...comment, id: "second" }];
  for (const one of both) reviews.save(one);
  await reviews.send(both, async () => ({ arrived: false, reason: "Dropped." }));
  const settlers = [];
  const sending = reviews.send(both, () => new Promise((resolve) => settlers.push(resolve)));
  expect(await reviews.send(both, () => expect.fail())).toMatchObject({ arrived: false });
  expect(reviews.comments).toHaveLength(2);
  reviews.save({ ...comment, text: "Why not?" });
  settlers[0]({ arrived: true });
  await sending;
  expect(reviews.comments).toEqual([{ ...comment, text: "Why not?" }]);
});

test("a comment on a plan keeps its presentation", () => {
  const home = scratchHome();
  openWindow(home).save({ ...comment, presentation: "call" });
  expect(openWindow(home).comments).toEqual([{ ...comment, presentation: "call" }]);
});

test("a damaged comment is set aside and reported, and the others stay", () => {
  const home = scratchHome();
  openWindow(home).save(comment);
  fs.writeFileSync(path.join(home.configDir, "waypoint/comments/other.json"), '{"version":1,"data":{}}');
  expect(openWindow(home).comments).toEqual([comment]);
  expect(windowOn(home).snapshot().problems).toMatchObject([{ code: "damaged-record" }]);
});
