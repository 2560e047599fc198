import type { ForgeConventions, ForgeKind } from "./conventions";
import { GITHUB_CONVENTIONS } from "./github";
import { GITLAB_CONVENTIONS } from "./gitlab";

export const CONVENTIONS: Record<ForgeKind, ForgeConventions> = {
  github: GITHUB_CONVENTIONS,
  gitlab: GITLAB_CONVENTIONS,
};

export const FORGE_KINDS = Object.keys(CONVENTIONS) as ForgeKind[];

export const forgeWhere = (fits: (conventions: ForgeConventions) => boolean): ForgeKind | undefined =>
  FORGE_KINDS.find((kind) => fits(CONVENTIONS[kind]));

/** The public forge that a host name stands for, on the web or over SSH. */
export const publicForgeAt = (host: string): ForgeKind | undefined =>
  forgeWhere(({ publicHost, publicSshHost }) => [publicHost, publicSshHost].includes(host.toLowerCase()));
