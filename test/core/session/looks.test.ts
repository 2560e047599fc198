import { expect, test } from "vitest";
import { lookAt, NO_LOOKS, previousLookAt } from "../../../src/core/session/looks";

const after = (awayMs, ...looks) => looks.reduce((all, [session, at]) => lookAt(all, session, at, awayMs), NO_LOOKS);

test("a first visit has no previous look, however long it lasts", () => {
  expect(previousLookAt(after(100, ["a", 10], ["a", 90], ["a", 170]), "a")).toBe(0);
});

test("the previous look stays fixed until the user turns to another session", () => {
  const back = [
    ["a", 10],
    ["a", 20],
    ["b", 30],
    ["a", 40],
    ["a", 50],
  ];
  expect(previousLookAt(after(100, ...back), "a")).toBe(20);
  expect(previousLookAt(after(100, ...back, ["b", 60]), "a")).toBe(50);
});

test("an absence ends the visit, unless absences are turned off", () => {
  expect(previousLookAt(after(100, ["a", 10], ["a", 500]), "a")).toBe(10);
  expect(previousLookAt(after(0, ["a", 10], ["a", 500]), "a")).toBe(0);
});

test("only the latest sessions are kept", () => {
  const looks = after(0, ...Array.from({ length: 300 }, (_, n) => [`s${n}`, n + 1]));
  expect([previousLookAt(looks, "s99"), previousLookAt(looks, "s100")]).toEqual([0, 101]);
});
