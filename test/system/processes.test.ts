import { afterEach, expect, test, vi } from "vitest";
import { ancestryOf, startOf, statFields } from "../../src/system/processes";

afterEach(() => vi.useRealTimers());

test.runIf(process.platform === "linux")("/proc and the real ps give this process the same ancestry", async () => {
  const ancestry = await ancestryOf(process.pid, "linux");
  expect(ancestry.slice(0, 2)).toEqual([process.pid, process.ppid]);
  expect(await ancestryOf(process.pid, "darwin")).toEqual(ancestry);
});

test.each([
  ["darwin", "ps", "    1     0\n   20     1\n  300    20\n  301    20\n", [300, 20, 1]],
  ["win32", "powershell.exe", "0 0\r\n20 8\r\n300 20\r\n", [300, 20, 8]],
  ["win32", "powershell.exe", "20 300\r\n300 20\r\n", [300, 20]],
] as const)("on %s, the ancestry comes from %s: %j", async (platform, program, output, ancestry) => {
  const run = async ([asked]: readonly string[]) => (asked === program ? output : "");
  expect(await ancestryOf(300, platform, run)).toEqual(ancestry);
});

test("a command that fails leaves the process alone in its ancestry", async () => {
  expect(await ancestryOf(300, "win32", () => Promise.reject(new Error("blocked")))).toEqual([300]);
});

test.each([
  ["01:05", 65],
  ["02:01:05", 7265],
  ["3-02:01:05", 266_465],
])("the age %s is %i seconds", (age, seconds) => {
  vi.useFakeTimers({ now: 1e12 });
  expect(startOf(300, "darwin", () => age)).toBe(1e12 - seconds * 1000);
});

test("a command's name may hold brackets and spaces", () => {
  expect(statFields("7 (a) R (b) S 3")).toEqual(["S", "3"]);
});
