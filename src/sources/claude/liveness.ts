import { readFileSync, readlinkSync } from "node:fs";
import { codeOf } from "../failure";
import { statFields } from "../processes";

export type Liveness = "alive" | "dead" | "unknown";

export interface ProcessClaim {
  pid: number;
  /** On Linux, the process's start in clock ticks since boot. */
  procStart?: string | undefined;
  /** On Linux, `linux:<machine id>:<pid namespace>`. */
  pidDomain?: string | undefined;
}

function pidExists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

function onLinux({ pid, procStart, pidDomain }: ProcessClaim): Liveness {
  if (pidDomain !== undefined && !pidDomain.endsWith(readlinkSync("/proc/self/ns/pid"))) return "unknown";
  if (!pidExists(pid)) return "dead";
  const [state, ...rest] = statFields(readFileSync(`/proc/${pid}/stat`, "utf8"));
  return state !== "Z" && (procStart === undefined || procStart === rest[18]) ? "alive" : "dead";
}

/** A killed Claude Code leaves its registry file behind, and the pid in it may since have gone to another process. */
export function livenessOf(claim: ProcessClaim): Liveness {
  try {
    if (process.platform === "linux") return onLinux(claim);
    return pidExists(claim.pid) ? "alive" : "dead";
  } catch {
    return "unknown";
  }
}
