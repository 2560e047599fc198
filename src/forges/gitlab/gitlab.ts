import { GITLAB_CONVENTIONS } from "../conventions/gitlab";
import type { Forge } from "../forge";
import { batchSize, fetchPulls, searchBranches } from "./client";

export const gitlab: Forge = {
  apiOf: (_host, origin) => `${origin}/api/v4`,
  fetchPulls,
  searchBranches,
  batchSize,
  accessCheck: { path: "user" },
  tokenScope: "read_api",
  // This does not renew an OAuth token.
  tokenCommands: [{ args: (host) => ["config", "get", "token", "--host", host] }],
  tokenVariables(env) {
    const host = env.GITLAB_HOST || env.GITLAB_URI || env.GL_HOST || GITLAB_CONVENTIONS.publicHost;
    return { GITLAB_TOKEN: host, GITLAB_ACCESS_TOKEN: host, OAUTH_TOKEN: host };
  },
};
