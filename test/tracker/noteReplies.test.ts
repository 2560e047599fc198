import { expect, test } from "vitest";
import { scratchHome, windowOn } from "../support/scan";
import * as t from "../support/transcript";

function withNote() {
  const home = scratchHome();
  const items = ["Pick a burst size", "Add the key", "Merge it"].map((text) => ({ kind: "action", text }));
  const session = home.session().live().add(t.prompt("Go"), t.handoff({ items }), t.reply("Over to you."));
  const window = windowOn(home);
  const left = () => window.snapshot().waits.flatMap(({ note }) => note.items.map(({ text }) => text));
  return { session, window, left };
}

test("Reply takes down its item and leaves the others, under the same key", () => {
  const { session, window, left } = withNote();
  const [{ key, lines }] = window.panel().waits;
  const [burst, secret, merge] = lines.map(({ actions }) => actions[0].intent.text);
  session.add(t.prompt(` ${secret} done`), t.reply("Thanks."));
  expect(left()).toEqual(["Pick a burst size", "Merge it"]);
  expect(window.panel().waits).toMatchObject([{ key }]);
  session.add(t.prompt(`${burst} 50\n${merge} merged`));
  expect(window.snapshot().waits).toEqual([]);
});

test("any other prompt takes down the whole note", () => {
  const { session, left } = withNote();
  session.add(t.prompt("Add the key yourself"));
  expect(left()).toEqual([]);
});
