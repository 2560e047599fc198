import * as v from "valibot";
import { GITLAB_CONVENTIONS } from "../../core/pulls/conventions/gitlab";
import type { Forge, TokenCommand } from "../forge";
import { batchSize, fetchPulls, searchBranches } from "./client";

const Credential = v.object({
  type: v.literal("success"),
  instance_url: v.string(),
  token: v.object({ token: v.string(), expiry_timestamp: v.optional(v.string()) }),
});

/** Renews an OAuth token, which lasts two hours. It exits with 0 on most errors. */
const credentialHelper: TokenCommand = {
  // The helper takes a host only as part of a repository's address, and reads no more of that.
  args: (host) => ["auth", "credential-helper", "-R", `https://${host}/group/project`],
  read(output, { host, api }) {
    const { instance_url, token } = v.parse(Credential, JSON.parse(output));
    // The helper may have fallen back to its default host, whose token must not be sent to this one.
    if (![host, new URL(api).host].includes(new URL(instance_url).host)) return null;
    return { value: token.token, expiresAt: Date.parse(token.expiry_timestamp ?? "") || undefined };
  },
};

export const gitlab: Forge = {
  apiOf: (_host, origin) => `${origin}/api/v4`,
  fetchPulls,
  searchBranches,
  batchSize,
  accessCheck: { path: "user" },
  tokenScope: "read_api",
  // Before 1.85, glab has only the second, which does not renew an OAuth token.
  tokenCommands: [credentialHelper, { args: (host) => ["config", "get", "token", "--host", host] }],
  tokenVariables(env) {
    const host = env.GITLAB_HOST || env.GITLAB_URI || env.GL_HOST || GITLAB_CONVENTIONS.publicHost;
    return { GITLAB_TOKEN: host, GITLAB_ACCESS_TOKEN: host, OAUTH_TOKEN: host };
  },
};
