import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { LivenessCheck } from "../../../src/agents/claude/registry";
import { ProcessTable } from "../../../src/system/processes";

const HOUR = 3_600_000;
const endedPid = () => spawnSync(process.execPath, ["-e", ""]).pid;
const claimOn = (platform, fields = {}) => ({
  pid: process.pid,
  cwd: platform === "win32" ? "C:\\work" : "/work",
  startedAt: Date.now(),
  ...fields,
});
const look = (check, claim) => check.of([claim]).get(claim);
const failing = () => Promise.reject(new Error("not found"));

/** Gives what a look says once the system has answered. */
function checkOn(platform, run = undefined) {
  const table = new ProcessTable(platform, run);
  const check = new LivenessCheck(table);
  return async (...claims) => {
    check.of(claims);
    await table.pending;
    return [...check.of(claims).values()];
  };
}

describe.runIf(process.platform === "linux")("on Linux", () => {
  const liveness = (fields) => look(new LivenessCheck(new ProcessTable("linux", failing)), claimOn("linux", fields));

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

test.skipIf(process.platform === "win32")(
  "the real ps tells this process from an earlier holder of its pid",
  async () => {
    const born = Date.now() - process.uptime() * 1000;
    const claims = [born, born - HOUR].map((startedAt) => claimOn("darwin", { startedAt }));
    expect(await checkOn("darwin")(...claims)).toEqual(["alive", "dead"]);
  },
);

test.skipIf(process.platform === "win32")("the real ps tells that a process is suspended", async () => {
  const child = spawn("sleep", ["60"]);
  onTestFinished(() => void child.kill("SIGKILL"));
  child.kill("SIGSTOP");
  await expect.poll(() => checkOn("darwin")(claimOn("darwin", { pid: child.pid }))).toEqual(["suspended"]);
});

test.each([
  ["darwin", 4, ["alive", "suspended", "suspended", "alive"]],
  ["win32", 1, ["alive", "alive", "alive", "alive"]],
] as const)("on %s, looks at two sessions for 45 s run %i programs", async (platform, programs, expected) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const states = ["S+", "T", "T", "S+"];
  const run = vi.fn(async () => `${process.pid} 1 ttys003 ${states.shift()} 02:00:00\n`);
  const table = new ProcessTable(platform, run);
  const check = new LivenessCheck(table);
  const claims = [claimOn(platform), claimOn(platform, { pid: process.ppid })];
  const seen = [];
  for (let looks = 0; looks < 16; looks++) {
    seen.push(check.of(claims).get(claims[0]));
    await table.pending;
    vi.advanceTimersByTime(3000);
  }
  // A look gives the last answer while the next is on its way.
  expect(seen.slice(1)).toEqual(expected.flatMap((state) => Array(4).fill(state)).slice(0, -1));
  expect(run).toHaveBeenCalledTimes(programs);
});

describe.each([
  ["darwin", "ps", async () => `${process.pid}     1 ttys003  S+   02:00:00\n`],
  ["win32", "powershell.exe", async () => `${process.pid} 8 ${new Date(Date.now() - 2 * HOUR).toISOString()}\r\n`],
] as const)("on %s", (platform, program, twoHours) => {
  const startedAgo = (hours) => claimOn(platform, { startedAt: Date.now() - hours * HOUR, procStart: "any form" });

  test("a process newer than the file is another one, by one query for all files", async () => {
    const run = vi.fn((_command) => twoHours());
    expect(await checkOn(platform, run)(...[1, 2, 2.01].map(startedAgo))).toEqual(["alive", "alive", "dead"]);
    expect(run.mock.calls.map(([[asked]]) => asked)).toEqual([program]);
  });

  test("a look does not wait for the answer", () => {
    const check = new LivenessCheck(new ProcessTable(platform, () => new Promise(() => {})));
    expect(look(check, startedAgo(3))).toBe("alive");
  });

  test.each([twoHours, failing])("asks again only for a pid that was gone meanwhile", async (reply) => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const run = vi.fn(reply);
    const check = checkOn(platform, run);
    const claims = [startedAgo(1), startedAgo(3)];
    const first = await check(...claims);
    vi.advanceTimersByTime(3000);
    expect(await check(...claims)).toEqual(first);
    expect(run).toHaveBeenCalledTimes(1);
    await check();
    await check(...claims);
    expect(run).toHaveBeenCalledTimes(2);
  });

  test.each([failing, async () => "", async () => "Access denied"])(
    "believes the pid if the system does not say",
    async (run) => {
      expect(await checkOn(platform, run)(startedAgo(3))).toEqual(["alive"]);
    },
  );

  test("runs nothing for an ended process or another platform's file", async () => {
    const run = vi.fn(twoHours);
    const claims = [
      claimOn(platform, { pid: endedPid() }),
      claimOn(platform, { pidDomain: "linux:id:pid:[1]" }),
      claimOn(platform === "win32" ? "darwin" : "win32"),
    ];
    expect(await checkOn(platform, run)(...claims)).toEqual(["dead", "unknown", "unknown"]);
    expect(run).not.toHaveBeenCalled();
  });
});
