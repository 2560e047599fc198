import { mkdtempSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { changePlanFile, readPlanFile } from "../../src/system/planFile";

const folder = mkdtempSync(join(tmpdir(), "waypoint-"));
const path = join(folder, "plan.md");
afterAll(() => rmSync(folder, { recursive: true }));

test("reads the text and when it changed", () => {
  writeFileSync(path, "# Café");
  utimesSync(path, 1000, 2000);
  expect(readPlanFile(path)).toEqual({ kind: "read", text: "# Café", changedAt: 2_000_000 });
});

test("tells a missing file from a folder", () => {
  expect(readPlanFile(join(folder, "gone.md"))).toEqual({ kind: "missing" });
  expect(readPlanFile(folder)).toEqual({ kind: "unreadable", cause: "it is a folder" });
});

test.each([
  ["it is not UTF-8 text", Buffer.from("# Plan", "utf16le")],
  ["it is over 256 KiB", Buffer.alloc(5 * 1024 * 1024, "a")],
])("refuses a file because %s", (cause, bytes) => {
  writeFileSync(path, bytes);
  expect(readPlanFile(path)).toEqual({ kind: "unreadable", cause });
});

test("a change is made again on a text that was written meanwhile", () => {
  writeFileSync(path, "\ufeff[ ] a (a long remark)\r\n[ ] b");
  changePlanFile(path, (text) => {
    if (text.endsWith("[ ] b")) writeFileSync(path, text.replace("[ ] b", "[~] b"));
    return text.replace("[ ] a (a long remark)", "[x] a");
  });
  expect(readFileSync(path, "utf8")).toBe("\ufeff[x] a\r\n[~] b");
});

test("a file in another encoding is left alone", () => {
  writeFileSync(path, "# Café", "latin1");
  expect(changePlanFile(path, (text) => `${text}!`)).toBe(false);
  expect(readFileSync(path, "latin1")).toBe("# Café");
});
