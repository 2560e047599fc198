import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { Model } from "../../src/extension/model/model";
import { openStore } from "../../src/store/store";
import { scratchHome, trackerOn } from "../support/scan";
import * as t from "../support/transcript";

const settings = vi.hoisted(() => ({}));
vi.mock("vscode", async () => (await import("../support/vscode")).createVscode(settings));

async function openWindow(home) {
  const tracker = trackerOn(home);
  settings["waypoint.configDir"] = home.configDir;
  const state = { get: (_, fallback) => fallback, update: async () => {} };
  const model = new Model(tracker, { workspaceState: state, globalState: state }, () => {});
  await tracker.catchUp();
  return Object.assign(model, { service: tracker.scanService });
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
const stateOf = ({ snapshot }) => [[...snapshot.reviewed], snapshot.comments];
const SLOW = { timeout: 10_000 };

test("ticks and comments reach an open window and a later one, as does their removal", async () => {
  const home = scratchHome();
  fs.mkdirSync(path.join(home.configDir, "waypoint"), { recursive: true });
  const [first, second] = [await openWindow(home), await openWindow(home)];
  await first.reviews.setReviewed(tick, true);
  await first.reviews.save(comment);
  const saved = [[[tick.key, tick]], [comment]];
  expect(stateOf(await openWindow(home))).toEqual(saved);
  await expect.poll(() => stateOf(second), SLOW).toEqual(saved);
  await second.reviews.setReviewed(tick, false);
  await second.reviews.remove([comment]);
  await expect.poll(() => stateOf(first), SLOW).toEqual([[], []]);
}, 30_000);

test("a click shows before the reader has answered, and is taken back if the write fails", async () => {
  const model = await openWindow(scratchHome());
  vi.spyOn(model.service, "write").mockRejectedValue(new Error("The disk is full."));
  const writes = Promise.allSettled([model.reviews.setReviewed(tick, true), model.reviews.save(comment)]);
  expect(stateOf(model)).toEqual([[[tick.key, tick]], [comment]]);
  expect(await writes).toMatchObject([{ status: "rejected" }, { status: "rejected" }]);
  expect(stateOf(model)).toEqual([[], []]);
});

test("ticks and comments go with a plan that is forgotten", async () => {
  const model = await openWindow(scratchHome());
  await model.reviews.setReviewed(tick, true);
  await model.reviews.save(comment);
  await model.write("choose", { kind: "forget", plan: "plan", at: 0 });
  expect(stateOf(model)).toEqual([[], []]);
});

test("comments are kept until they have arrived, are not sent twice meanwhile, and stay if they were edited", async () => {
  const model = await openWindow(scratchHome());
  const { reviews } = model;
  const both = [comment, { ...comment, id: "second" }];
  for (const one of both) await reviews.save(one);
  await reviews.send(both, async () => ({ arrived: false, reason: "Dropped." }));
  const settlers = [];
  const sending = reviews.send(both, () => new Promise((resolve) => settlers.push(resolve)));
  expect(await reviews.send(both, () => expect.fail())).toMatchObject({ arrived: false });
  expect(model.snapshot.comments).toHaveLength(2);
  await reviews.save({ ...comment, text: "Why not?" });
  settlers[0]({ arrived: true });
  await sending;
  expect(model.snapshot.comments).toEqual([{ ...comment, text: "Why not?" }]);
});

test("a comment on a plan keeps its presentation", async () => {
  const home = scratchHome();
  await (await openWindow(home)).reviews.save({ ...comment, presentation: "call" });
  expect((await openWindow(home)).snapshot.comments).toEqual([{ ...comment, presentation: "call" }]);
});

test("a damaged comment is set aside and reported, and the others stay", async () => {
  const home = scratchHome();
  await (await openWindow(home)).reviews.save(comment);
  fs.writeFileSync(path.join(openStore(home.configDir).comments.folder, "other.json"), '{"version":1,"data":{}}');
  expect((await openWindow(home)).snapshot).toMatchObject({
    comments: [comment],
    problems: [{ code: "damaged-record" }],
  });
});

test("selecting a session shows it and has the reader take it first", async () => {
  const home = scratchHome();
  for (const words of ["One", "Two"]) home.session().add(t.prompt(words));
  const model = await openWindow(home);
  const show = vi.spyOn(model.service, "show");
  const { id } = model.snapshot.sessions.find((one) => one.id !== model.focus.session?.id);
  model.select(id);
  expect([model.focus.session.id, show.mock.calls]).toEqual([id, [[{ plan: null, session: id }]]]);
});
