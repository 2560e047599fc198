import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { ProcessTable } from "../../src/system/processes";
import { ancestryIn, getsKeysOf, parsePs, parseStat, parseWin32Process } from "../../src/system/processList";

const ancestry = (processes, pid) => ancestryIn((wanted) => processes.find((one) => one.pid === wanted), pid);
const pidsOf = (processes) => processes.map(({ pid }) => pid);

test.runIf(process.platform === "linux")("/proc and the real ps give this process the same ancestry", async () => {
  const [proc, ps] = await Promise.all(
    (["linux", "darwin"] as const).map((platform) => new ProcessTable(platform).ancestryOf(process.pid, 0)),
  );
  expect(pidsOf(proc).slice(0, 2)).toEqual([process.pid, process.ppid]);
  expect(pidsOf(ps)).toEqual(pidsOf(proc));
});

describe("Linux's stat", () => {
  const shell = (front) => `20 (bash) S 1 20 20 34816 ${front} 4194304`;
  test.each([
    ["in front", "300 (claude) S 20 300 20 34816 300 4194304", 300, true],
    ["after Ctrl+Z", "300 (claude) T 20 300 20 34816 20 4194304", 20, false],
    ["after bg", "300 (claude) S 20 300 20 34816 20 4194304", 20, false],
    ["stopped under a wrapper", "300 (claude) T 20 300 20 34816 300 4194304", 300, false],
    ["with no terminal", "300 (claude) S 20 300 300 0 -1 4194304", 300, false],
  ])("%s", (_, stat, front, expected) => {
    expect(getsKeysOf(20, [stat, shell(front)].map(parseStat))).toBe(expected);
  });

  test("a command's name may hold brackets and spaces", () => {
    expect(parseStat("7 (a) R (b) S 3 7 7 0 -1")).toMatchObject({ pid: 7, parent: 3, tty: null });
  });
});

describe("macOS's ps", () => {
  const processes = parsePs(
    `    1     0 ??       Ss   03-02:01:05
   20     1 ttys001  Ss      02:01:05
  300    20 ttys001  S+         01:05
  301    20 ttys001  T          01:05
   40     1 ttys002  Ss         10:00
  400    40 ttys002  S+         09:00
  401   400 ttys003  Ss+        09:00
  410    40 ttys002  T          08:00
  411   410 ttys004  Ss+        08:00
`,
    1e12,
  );

  test("an age gives the start", () => {
    expect(processes.slice(0, 3).map(({ startedAt }) => (1e12 - startedAt) / 1000)).toEqual([266_465, 7265, 65]);
  });

  test.each([
    ["in front", 300, 20, true],
    ["suspended", 301, 20, false],
    ["of another shell", 300, 40, false],
    ["in a wrapper's terminal", 401, 40, true],
    ["in a suspended wrapper's terminal", 411, 40, false],
    ["that has ended", 999, 20, false],
  ])("the keys of a process %s", (_, pid, shell, expected) => {
    expect(getsKeysOf(shell, ancestry(processes, pid))).toBe(expected);
  });
});

describe("Windows' Win32_Process", () => {
  const OUTPUT = [
    "0 0 ",
    "4 0 2026-12-28T08:00:00.0000000+01:00",
    "20 8 2026-12-28T09:00:00.1234560+01:00",
    "300 20 2026-12-28T10:00:00.5000000+01:00",
    "500 600 2026-12-28T10:05:00.0000000+01:00",
    "600 20 2026-12-28T10:05:00.2500000+01:00",
    "",
  ].join("\r\n");
  const processes = parseWin32Process(OUTPUT);

  test("CreationDate gives the start", () => {
    expect(processes[0]).toMatchObject({ pid: 0, startedAt: null });
    expect(processes[3]).toMatchObject({ pid: 300, parent: 20, startedAt: Date.UTC(2026, 11, 28, 9, 0, 0, 500) });
  });

  test.each([
    ["a parent that has ended", 300, [300, 20]],
    ["a parent's pid that went to a later process", 500, [500]],
    ["the idle process, which is its own parent", 4, [4, 0]],
  ])("an ancestry stops at %s", (_, pid, expected) => expect(pidsOf(ancestry(processes, pid))).toEqual(expected));

  test("one query serves liveness and every ancestry, until a later process is asked about", async () => {
    const run = vi.fn(async () => OUTPUT);
    const table = new ProcessTable("win32", run);
    const now = Date.now();
    expect(table.knownSince(now)).toBeUndefined();
    const found = await Promise.all([300, 600].map((pid) => table.ancestryOf(pid, now)));
    expect(found.flatMap(pidsOf)).toEqual([300, 20, 600, 20]);
    expect(table.knownSince(now)(300)).toBe(found[0][0]);
    expect(run).toHaveBeenCalledTimes(1);
    await table.ancestryOf(700, Date.now() + 1);
    expect(run).toHaveBeenCalledTimes(2);
  });
});

test("the foreground is asked for afresh each time, and is not assumed when ps fails", async () => {
  const run = vi.fn().mockResolvedValueOnce("20 1 ttys001 Ss 01:00\n300 20 ttys001 S+ 00:30\n");
  const table = new ProcessTable("darwin", run.mockRejectedValueOnce(new Error("blocked")));
  expect([await table.isInForeground(300, 20), await table.isInForeground(300, 20)]).toEqual([true, false]);
});

test("any output gives ancestries that end, with no process twice", () => {
  const unit = fc.constantFrom("1 ", "2 ", "3 ", "\n", "\r\n", "? S+ 00:01", "2026-12-28T10:00:00Z", "-", "x");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 40 }), (output) => {
      for (const processes of [parsePs(output, 1e12), parseWin32Process(output)]) {
        const pids = pidsOf(ancestry(processes, 1));
        expect(pids).toEqual([...new Set(pids)]);
      }
    }),
  );
});
