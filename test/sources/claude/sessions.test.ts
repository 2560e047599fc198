import { utimesSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { startReadAhead } from "../../../src/sources/claude/readAhead";
import { scratchHome, statusIn } from "../../support/survey";
import * as t from "../../support/transcript";

vi.mock("../../../src/sources/claude/readAhead");

/** Ended sessions of so many megabytes, from the newest. */
function history(...megabytes) {
  const home = scratchHome();
  const ids = megabytes.map((size, age) => {
    const { id, transcript } = home.session().add(t.prompt("x".repeat(size * 1e6)));
    const changedAt = new Date(Date.now() - age * 60_000);
    utimesSync(transcript, changedAt, changedAt);
    return id;
  });
  return { home, ids };
}

function handedOver(home) {
  vi.mocked(startReadAhead).mockClear();
  statusIn(home, { readAhead: "readAhead.js" });
  return vi.mocked(startReadAhead).mock.calls.map(([, { files }]) => files.map(({ session }) => session));
}

test("a first read hands the second thread all but the transcript that it starts with, and the next needs no help", () => {
  const { home, ids } = history(1, 11, 11);
  expect(handedOver(home)).toEqual([ids.slice(1)]);
  expect(handedOver(home)).toEqual([]);
});

test("one long transcript is not read on two threads at once", () => {
  expect(handedOver(history(21).home)).toEqual([]);
});
