import fc from "fast-check";
import { expect, test } from "vitest";
import { identify, knownAfter } from "../../../src/core/progress/stepIdentity";

const numbered = (titles) => titles.map((title, index) => ({ label: `${index + 1}`, title }));

/** The ids in the last of a plan's versions. */
function idsAfter(...versions) {
  let [known, steps] = [[], []];
  for (const titles of versions) {
    steps = identify(numbered(titles), known);
    known = knownAfter(steps, known);
  }
  return steps.map(({ id }) => id);
}

const [A, B, C] = ["Token bucket", "Middleware rollout", "Document the limits"];

test.each([
  ["an insertion", [[A, "Add a clock", B, C]], ["1", "2 (2)", "2", "3"]],
  ["a removal", [[A, C]], ["1", "3"]],
  ["a move", [[C, A, B]], ["3", "1", "2"]],
  ["a wholly new wording", [[A, "Guard each route", C]], ["1", "2", "3"]],
  [
    "a rewording beside an insertion",
    [[A, "Add a clock", "Roll out the middleware rollout", C]],
    ["1", "2 (2)", "2", "3"],
  ],
  [
    "a removal that is undone",
    [
      [A, C],
      [A, B, C],
    ],
    ["1", "2", "3"],
  ],
  [
    "a removal, and later a new step there",
    [
      [A, C],
      [A, "Add a clock", C],
    ],
    ["1", "2 (2)", "3"],
  ],
  ["an emptied file", [[], [A, "Guard each route", C]], ["1", "2", "3"]],
])("ids outlast %s", (_name, versions, ids) => expect(idsAfter([A, B, C], ...versions)).toEqual(ids));

test("steps of one title stay apart when one takes the other's number", () => {
  expect(idsAfter([A, "Test", B, "Test"], [C, "Add a clock", A, "Test", B, "Test"]).slice(2)).toEqual([
    "1",
    "2",
    "3",
    "4",
  ]);
});

test("ids are unique, and stay while the plan does", () => {
  const step = fc.record({
    label: fc.constantFrom("", "2", "2 (2)"),
    title: fc.constantFrom("", "?", A, B, "Token clock"),
  });
  fc.assert(
    fc.property(fc.array(fc.array(step, { maxLength: 6 }), { maxLength: 5 }), (versions) => {
      let known = [];
      for (const version of versions) {
        const steps = identify(version, known);
        known = knownAfter(steps, known);
        expect(new Set(known.map(({ id }) => id)).size).toBe(known.length);
        expect(identify(version, known)).toEqual(steps);
      }
    }),
  );
});
