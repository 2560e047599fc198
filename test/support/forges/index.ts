export { startGitHub } from "./github";
export { startGitLab } from "./gitlab";
export type { ForgeOptions, ForgeRequest, LoopbackForge, Reply, Scenario } from "./loopback";
