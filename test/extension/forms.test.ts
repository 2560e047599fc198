import { expect, test, vi } from "vitest";
import { Forms } from "../../src/extension/model/forms";
import { Reviews } from "../../src/extension/model/reviews";

const settings = vi.hoisted(() => ({}));
vi.mock("vscode", async () => (await import("../support/vscode")).createVscode(settings));

function setUp({ availability = "on", reachable = ["one"], delivery = { arrived: true }, isEnabled = true } = {}) {
  settings["waypoint.answers.enabled"] = isEnabled;
  const answers = { state: { availability, held: [], reachable }, send: vi.fn(async () => delivery) };
  const paste = vi.fn(async () => true);
  const model = { answers, pasteInto: paste, snapshot: { comments: [{ id: "a" }, { id: "b" }] } };
  const reviews = Object.assign(new Reviews(model), {
    remove: vi.fn(),
    messageOf: async (comments) => comments.map(({ id }) => `Comment ${id}`).join(),
  });
  const stored = new Map();
  const memory = {
    get: (key, fallback) => stored.get(key) ?? fallback,
    update: (key, value) => stored.set(key, value),
  };
  const panel = new Forms(Object.assign(model, { reviews }), memory);
  async function reply(...comments) {
    await panel.reply({ attempt: "click", session: "one", text: "Thanks", comments });
    return panel.state.outcomes.at(-1).problem;
  }
  return { panel, reply, send: answers.send, paste, remove: reviews.remove };
}

test("a reply carries the comments that its box counted, which are then removed", async () => {
  const { reply, send, remove } = setUp();
  expect(await reply("a")).toBeNull();
  expect(send.mock.calls).toEqual([["one", "Thanks\n\nComment a"]]);
  expect(remove.mock.calls).toEqual([[[{ id: "a" }]]]);
});

test("one that fails keeps its comments, and is not pasted as well", async () => {
  const { reply, paste, remove } = setUp({ delivery: { arrived: false, reason: "Not confirmed." } });
  expect(await reply("a")).toBe("Not confirmed.");
  expect([paste.mock.calls, remove.mock.calls]).toEqual([[], []]);
});

test("one whose comment has been deleted is not sent", async () => {
  const { reply, send } = setUp();
  expect(await reply("a", "deleted")).toContain("Nothing was sent");
  expect(send).not.toHaveBeenCalled();
});

test("one for a session out of reach is pasted", async () => {
  const { reply, send, paste } = setUp({ reachable: [] });
  expect(await reply()).toBeNull();
  expect([send.mock.calls, paste.mock.calls]).toEqual([[], [["one", "Thanks", undefined]]]);
});

test("pasted comments are kept, and can be pasted again, until the user has sent them", async () => {
  const { reply, paste, remove } = setUp({ reachable: [] });
  expect([await reply("a"), await reply("a"), remove.mock.calls]).toEqual([null, null, []]);
  paste.mock.calls[1][2]();
  expect(remove.mock.calls).toEqual([[[{ id: "a" }]]]);
});

test("the offer stays with the first card that showed it, until it is declined", async () => {
  const { panel } = setUp({ availability: "off", isEnabled: false });
  for (const key of ["first", "second"]) await panel.seeOffer(key);
  expect(panel.state.offeredOn).toBe("first");
  await panel.settleOffer(false);
  expect(panel.state.offeredOn).toBe("");
});

test("where it is unavailable it is not offered, and says so once it is turned on", () => {
  const availability = "unavailable";
  expect(setUp({ availability, isEnabled: false }).panel.state).toMatchObject({ availability: "off", offeredOn: "" });
  expect(setUp({ availability }).panel.state).toMatchObject({ availability });
});
