import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { derive } from "../../src/core/progress/plans";
import { scanDecoder, scanEncoder } from "../../src/tracker/scan/scanMessages";
import { liveScan, planText, scratchHome, statuses, windowOn } from "../support/scan";
import * as t from "../support/transcript";

vi.mock("../../src/core/progress/plans", { spy: true });

const textOf = (title, marker) => planText(title, `${marker} Start ${title}`, `  End ${title}`);

/** A live session with a plan, beside plans whose transcripts are gone. */
function besideKept(count) {
  const home = scratchHome();
  const ended = Array.from({ length: count }, (_, index) => {
    const text = textOf(`Plan ${index}`, "x");
    return home.session().add(t.prompt("Plan"), t.approval(text, home.plan(text, `plan-${index}`)));
  });
  windowOn(home).snapshot();
  for (const { transcript } of ended) fs.rmSync(transcript);
  const session = home.session().add(t.prompt("Plan"), t.approval(textOf("Live", " "), home.plan(textOf("Live", " "))));
  session.live("busy");
  const window = windowOn(home);
  expect(window.snapshot().plans).toHaveLength(count + 1);
  return { home, session, window };
}

test.each([
  ["an edit", (home) => t.edit(path.join(home.workspace, "src/a.ts"))],
  ["an edit of a Markdown file", (home) => t.edit(path.join(home.workspace, "README.md"))],
  ["a moved marker", (home) => t.write(home.plan(textOf("Live", "x")), textOf("Live", "x"))],
])("%s derives no plan but the session's own", (_, append) => {
  const { home, session, window } = besideKept(6);
  const [{ id }] = liveScan(window).plans;
  session.add(append(home));
  vi.clearAllMocks();
  liveScan(window);
  liveScan(window);
  expect(derive.mock.calls.map(([plan]) => plan)).toEqual([id]);
});

test("only the changed plan is sent to the editor's thread, which still has them all", () => {
  const { home, session, window } = besideKept(3);
  const [encode, decode] = [scanEncoder(), scanDecoder()];
  decode(encode(liveScan(window)));
  session.add(t.write(home.plan(textOf("Live", "x")), textOf("Live", "x")));
  const scan = liveScan(window);
  const message = encode(scan);
  expect(message.plans.filter((plan) => typeof plan !== "number").map(statuses)).toEqual(["done pending"]);
  expect(decode(message)).toEqual(scan);
});

test("a change to the file of an old plan on show is seen by the next live scan", () => {
  const { home, window } = besideKept(8);
  window.scanner.inHand.show({ plan: window.snapshot().plans.at(-1).id, session: null });
  home.plan(planText("Plan 0", "x Start Plan 0", "x End Plan 0"), "plan-0");
  expect(statuses(liveScan(window).plans.find(({ title }) => title === "Plan 0"))).toBe("done done");
});

const ACTS = {
  approve: (file, text) => t.approval(text, file),
  draft: (file, text) => [t.planMode(file), t.write(file, text)],
  write: (file, text) => t.write(file, text),
  edit: (file) => t.edit(file),
  mention: (file) => t.prompt(`Carry out ${file}`),
};

test("after any appends, live scans give the plans that a full scan does", () => {
  const act = fc.record({
    kind: fc.constantFrom(...Object.keys(ACTS), "write", "edit"),
    session: fc.nat(1),
    name: fc.constantFrom("a", "b", "plan-0"),
    title: fc.constantFrom("Fees", "Alerts"),
    marker: fc.constantFrom(" ", "x"),
  });
  const outline = ({ plans }) =>
    Object.fromEntries(plans.map(({ id, path, text, stage, sessions }) => [id, { path, text, stage, sessions }]));
  const agree = (acts) => {
    const { home, session, window } = besideKept(1);
    const sessions = [session, home.session().add(t.prompt("Plan")).live("busy")];
    window.snapshot();
    for (const { kind, session, name, title, marker } of acts) {
      const text = textOf(title, marker);
      const file = home.plan(text, name);
      sessions[session].add(ACTS[kind](file, text));
      // Without the file, a plan's text is what the replay says.
      fs.rmSync(file);
      const live = outline(liveScan(window));
      expect(live).toEqual(outline(window.scanner.scan()));
    }
  };
  fc.assert(fc.property(fc.array(act, { minLength: 6, maxLength: 10 }), agree), { numRuns: 15 });
});
