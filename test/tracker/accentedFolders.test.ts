import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { planText, scratchHome, statusIn } from "../support/scan";
import * as t from "../support/transcript";

test.each([
  ["NFC", "NFD"],
  ["NFD", "NFC"],
  ["NFD", "NFD"],
])("a workspace in %s has the plan of a session in %s, and not its neighbour's", (opened, recorded) => {
  const home = scratchHome();
  const folder = (name, form) => path.join(home.home, name.normalize(form));
  fs.mkdirSync(folder("café", opened));
  for (const name of ["café", "cafè"]) {
    const text = planText(name, "[ ] Grind", "[ ] Brew");
    home.session({ cwd: folder(name, recorded) }).add(t.prompt("Plan it"), t.approval(text, home.plan(text, name)));
  }
  expect(statusIn(home, { folders: [folder("café", opened)] }).plans.map(({ title }) => title)).toEqual(["café"]);
});
