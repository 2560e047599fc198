import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { LivenessCheck } from "../../../src/agents/claude/liveness";

const HOUR = 3_600_000;
const endedPid = () => spawnSync(process.execPath, ["-e", ""]).pid;
const claimOn = (platform, fields = {}) => ({
  pid: process.pid,
  cwd: platform === "win32" ? "C:\\work" : "/work",
  startedAt: Date.now(),
  ...fields,
});
const look = (check, claim) => check.of([claim]).get(claim);
const failing = () => {
  throw new Error("not found");
};

describe.runIf(process.platform === "linux")("on Linux", () => {
  const liveness = (fields) => look(new LivenessCheck("linux", failing), claimOn("linux", fields));

  test("the start in clock ticks tells the process from a later one", () => {
    const procStart = fs.readFileSync("/proc/self/stat", "utf8").split(") ").at(-1).split(" ")[19];
    expect(liveness({ procStart, pidDomain: `linux:id:${fs.readlinkSync("/proc/self/ns/pid")}` })).toBe("alive");
    expect(liveness({ procStart: `${procStart}0` })).toBe("dead");
  });

  test("with no procStart the pid is believed", () => {
    expect(liveness({ startedAt: 1 })).toBe("alive");
    expect(liveness({ pid: endedPid() })).toBe("dead");
  });

  test.each([
    { pidDomain: "linux:id:pid:[1]" },
    { pidDomain: "darwin" },
    { cwd: "c:\\work" },
    { cwd: "\\\\nas\\work" },
  ])("%o cannot be checked", (fields) => expect(liveness({ ...fields, pid: endedPid() })).toBe("unknown"));
});

test.skipIf(process.platform === "win32")("the real ps tells this process from an earlier holder of its pid", () => {
  const check = new LivenessCheck("darwin");
  const born = Date.now() - process.uptime() * 1000;
  expect(look(check, claimOn("darwin", { startedAt: born }))).toBe("alive");
  expect(look(check, claimOn("darwin", { startedAt: born - HOUR }))).toBe("dead");
});

describe.each([
  ["darwin", "ps", "   02:00:00\n"],
  ["win32", "powershell.exe", "0-2:0:0\r\n"],
] as const)("on %s", (platform, program, twoHours) => {
  const startedAgo = (hours) => claimOn(platform, { startedAt: Date.now() - hours * HOUR, procStart: "any form" });

  test("a process newer than the file is another one", () => {
    const run = vi.fn((_command) => twoHours);
    const check = new LivenessCheck(platform, run);
    expect([1, 2, 2.01].map((hours) => look(check, startedAgo(hours)))).toEqual(["alive", "alive", "dead"]);
    expect(run.mock.calls[0][0][0]).toBe(program);
    expect(run.mock.calls[0][0].join(" ")).toContain(String(process.pid));
  });

  test.each([() => twoHours, failing])(
    "asks once for each pid and start, and forgets a file that has gone",
    (reply) => {
      const run = vi.fn(reply);
      const check = new LivenessCheck(platform, run);
      const claims = [startedAgo(1), startedAgo(3)];
      expect(check.of(claims)).toEqual(check.of(claims));
      expect(run).toHaveBeenCalledTimes(2);
      check.of([]);
      check.of(claims);
      expect(run).toHaveBeenCalledTimes(4);
    },
  );

  test.each([failing, () => "", () => "Access denied"])("believes the pid if the system does not say", (run) => {
    expect(look(new LivenessCheck(platform, run), startedAgo(3))).toBe("alive");
  });

  test("runs nothing for an ended process or another platform's file", () => {
    const run = vi.fn(() => twoHours);
    const claims = [
      claimOn(platform, { pid: endedPid() }),
      claimOn(platform, { pidDomain: "linux:id:pid:[1]" }),
      claimOn(platform === "win32" ? "darwin" : "win32"),
    ];
    expect([...new LivenessCheck(platform, run).of(claims).values()]).toEqual(["dead", "unknown", "unknown"]);
    expect(run).not.toHaveBeenCalled();
  });
});
