import { readFileSync } from "node:fs";
import {
  ancestryIn,
  type FindProcess,
  getsKeysOf,
  type ProcessInfo,
  PS,
  parsePs,
  parseStat,
  parseWin32Process,
  WIN32_PROCESS,
} from "./processList";
import { outputOf } from "./run";

const findInProc: FindProcess = (pid) => {
  try {
    return parseStat(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return undefined;
  }
};

interface Query {
  askedAt: number;
  answer: Promise<FindProcess>;
  /** Set once the answer has come. */
  find?: FindProcess;
}

/** The system's processes. Outside Linux a look costs a program, so one answer serves all who can use it. */
export class ProcessTable {
  private latest: Query | undefined;

  constructor(
    readonly platform = process.platform,
    private readonly run = outputOf,
  ) {}

  /** Null unless an answer is on its way. */
  get pending(): Promise<unknown> | null {
    return this.latest && !this.latest.find ? this.latest.answer : null;
  }

  /** The table as of `time` or later. It never waits: without such an answer it asks for one, and gives undefined. */
  knownSince(time: number): FindProcess | undefined {
    return this.querySince(time).find;
  }

  /** Lists the ancestry of a process that ran at `time`. The list is empty if it has ended, or cannot be seen. */
  async ancestryOf(pid: number, time: number): Promise<ProcessInfo[]> {
    return ancestryIn(this.platform === "linux" ? findInProc : await this.querySince(time).answer, pid);
  }

  /** As of this moment. Windows has no job control, so a program keeps its console until it ends. */
  async isInForeground(pid: number, shell: number): Promise<boolean> {
    return this.platform === "win32" || getsKeysOf(shell, await this.ancestryOf(pid, Number.POSITIVE_INFINITY));
  }

  private querySince(time: number): Query {
    if (this.latest && this.latest.askedAt >= time) return this.latest;
    const askedAt = Date.now();
    const answer = this.list(askedAt).then((processes) => {
      const byPid = new Map(processes.map((one) => [one.pid, one]));
      query.find = (pid) => byPid.get(pid);
      return query.find;
    });
    const query: Query = { askedAt, answer };
    this.latest = query;
    return query;
  }

  /** Ages count from before the command, so that a slow one makes a process seem older and never newer. */
  private async list(askedAt: number): Promise<ProcessInfo[]> {
    const onWindows = this.platform === "win32";
    const output = await this.run(onWindows ? WIN32_PROCESS : PS).catch(() => "");
    return onWindows ? parseWin32Process(output) : parsePs(output, askedAt);
  }
}

/** Shared by all on one thread. */
export const processTable = new ProcessTable();
