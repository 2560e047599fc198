import * as v from "valibot";
import { GITHUB_CONVENTIONS } from "../../core/pulls/conventions/github";
import type { Forge } from "../forge";
import { batchSize, fetchPulls, searchBranches } from "./client";

const { publicHost } = GITHUB_CONVENTIONS;

/** GitHub's own service under a company's name, which is addressed and signed in to like github.com. */
const isTenant = (host: string): boolean => host.endsWith(".ghe.com");

/** Waypoint's queries draw on the GraphQL limit, and not on the one in this reply's headers. */
const Limits = v.object({
  resources: v.object({ graphql: v.object({ limit: v.number(), remaining: v.number(), reset: v.number() }) }),
});
/** An Enterprise Server without rate limits says so with a 404. */
const NoLimits = v.object({ message: v.pipe(v.string(), v.regex(/rate limiting is not enabled/i)) });

export const github: Forge = {
  apiOf: (host, origin) => (host === publicHost || isTenant(host) ? `https://api.${host}` : `${origin}/api/v3`),
  fetchPulls,
  searchBranches,
  batchSize,
  accessCheck: {
    path: "rate_limit",
    scopesHeader: "x-oauth-scopes",
    rateLimitIn: (body) =>
      v.is(NoLimits, body) ? "unlimited" : v.is(Limits, body) ? body.resources.graphql : undefined,
  },
  tokenScope: "repo",
  tokenCommands: [{ args: (host) => ["auth", "token", "--hostname", host] }],
  tokenVariables({ GH_HOST }) {
    const cloud = GH_HOST && isTenant(GH_HOST) ? GH_HOST : publicHost;
    return { GH_TOKEN: cloud, GITHUB_TOKEN: cloud, GH_ENTERPRISE_TOKEN: GH_HOST, GITHUB_ENTERPRISE_TOKEN: GH_HOST };
  },
  editorSignIn: {
    label: "Sign in with GitHub",
    // Waypoint's own, then those of VS Code's built-in GitHub extension.
    scopes: [["repo"], ["repo", "workflow", "user:email", "read:user"]],
    providers: ["github", "github-enterprise"],
    providerFor(host, userSetting) {
      if (host === publicHost) return "github";
      const address = userSetting("github-enterprise.uri");
      return address && URL.canParse(address) && new URL(address).host === host ? "github-enterprise" : null;
    },
  },
};
