import {
  chmodSync,
  lstatSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { changePlanFile, readPlanFile, replacePlanFile } from "../../src/system/planFile";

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

test("a change is made again on a text that was written meanwhile", async () => {
  writeFileSync(path, "\ufeff[ ] a (a long remark)\r\n[ ] b");
  await changePlanFile(path, (text) => {
    if (text.endsWith("[ ] b")) writeFileSync(path, text.replace("[ ] b", "[~] b"));
    return text.replace("[ ] a (a long remark)", "[x] a");
  });
  expect(readFileSync(path, "utf8")).toBe("\ufeff[x] a\r\n[~] b");
});

test("a file in another encoding is left alone", async () => {
  writeFileSync(path, "# Café", "latin1");
  expect(await changePlanFile(path, (text) => `${text}!`)).toBe(false);
  expect(readFileSync(path, "latin1")).toBe("# Café");
});

test.skipIf(process.platform === "win32")("a link stays a link, and its file keeps its mode", async () => {
  const link = join(folder, "link.md");
  writeFileSync(path, "[ ] a");
  chmodSync(path, 0o660);
  symlinkSync(path, link);
  await changePlanFile(link, () => "[x] a");
  expect(readFileSync(path, "utf8")).toBe("[x] a");
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(statSync(path).mode & 0o777).toBe(0o660);
});

test("a read-only file is refused", async () => {
  const locked = join(folder, "locked.md");
  writeFileSync(locked, "[ ] a", { mode: 0o444 });
  await expect(changePlanFile(locked, () => "[x] a")).rejects.toThrow("not edited: it is read-only");
  expect(readFileSync(locked, "utf8")).toBe("[ ] a");
});

test("a mark waits for a text that Claude Code is about to rename, but not for one that a crash left", () => {
  writeFileSync(path, "[ ] a");
  writeFileSync(`${path}.tmp.1`, "[~] a");
  expect(replacePlanFile(path, "[ ] a", "[x] a")).toBe(false);
  utimesSync(`${path}.tmp.1`, 1000, 1000);
  expect(replacePlanFile(path, "[ ] a", "[x] a")).toBe(true);
});
