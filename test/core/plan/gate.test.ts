import { expect, test } from "vitest";
import { emptyGateMemory, judge, remember } from "../../../src/core/plan/gate";
import { DEFAULT_OPTIONS, parseOptions } from "../../../src/core/plan/options";

const ON = { gate: { unchanged: true, appended: true, oversize: true }, sizeLimit: 10_000 };
const lines = (from, to) => Array.from({ length: to - from }, (_, i) => `line ${from + i}`).join("\n");
const ruleFor = (text, presented, options = ON) => judge(text, { presented, fired: [] }, options)?.rule ?? null;

test.each([
  ["a first presentation", lines(0, 10), null, null],
  ["the same text, saved another way", `\ufeff${lines(0, 10).replaceAll("\n", "\r\n\r\n")}`, lines(0, 10), "unchanged"],
  ["one more line", lines(0, 11), lines(0, 10), "appended"],
  ["90% kept", lines(1, 11), lines(0, 10), "appended"],
  ["80% kept", lines(2, 11), lines(0, 10), null],
  ["3 lines dropped", lines(3, 101), lines(0, 100), "appended"],
  ["4 lines dropped", lines(4, 101), lines(0, 100), null],
  ["only a deletion", lines(1, 100), lines(0, 100), null],
  ["a plan at the limit", "a".repeat(10_000), null, null],
  ["a plan over it", "😀".repeat(5001), null, "oversize"],
  ["an oversize plan that is also unchanged", "a".repeat(10_001), "a".repeat(10_001), "unchanged"],
])("judges %s", (_name, text, presented, rule) => expect(ruleFor(text, presented)).toBe(rule));

test("the gate is off by default", () => {
  expect(ruleFor("a".repeat(10_001), "a".repeat(10_001), DEFAULT_OPTIONS)).toBeNull();
});

test("no rule fires more than twice", () => {
  const text = "a".repeat(10_001);
  let memory = remember(emptyGateMemory(), text, "seen");
  for (let denial = judge(text, memory, ON); denial; denial = judge(text, memory, ON))
    memory = remember(memory, text, denial);
  expect(memory.fired).toEqual(["unchanged", "unchanged", "oversize", "oversize"]);
});

test("options take their defaults, and a faulty file is named and turns nothing on", () => {
  expect(parseOptions('\ufeff{"gate":{"oversize":true}}\r\n').options).toEqual({
    ...DEFAULT_OPTIONS,
    gate: { unchanged: false, appended: false, oversize: true },
  });
  expect(parseOptions('{"gate":{"oversize":true,"appended":"yes"}}')).toEqual({
    options: DEFAULT_OPTIONS,
    problem: "options.json is ignored: gate.appended must be true or false.",
  });
  expect(parseOptions("{").problem).toMatch(/not valid JSON/);
});
