import { tmpdir } from "node:os";
import { type ForgeHost, isGitHubTenant } from "../core/pulls/hosts";
import type { ForgeKind } from "../core/pulls/reference";
import { outputOf } from "../system/run";

export type TokenSource = (host: ForgeHost) => Promise<string | null>;

interface Tool {
  program: string;
  args: (host: string) => string[];
  /** Variables whose token the tool would print for more than one host, and the one host that each is meant for. */
  variables: (env: NodeJS.ProcessEnv) => Record<string, string | undefined>;
}

const TOOLS: Record<ForgeKind, Tool> = {
  github: {
    program: "gh",
    args: (host) => ["auth", "token", "--hostname", host],
    variables: ({ GH_HOST }) => {
      const cloud = GH_HOST && isGitHubTenant(GH_HOST) ? GH_HOST : "github.com";
      return { GH_TOKEN: cloud, GITHUB_TOKEN: cloud, GH_ENTERPRISE_TOKEN: GH_HOST, GITHUB_ENTERPRISE_TOKEN: GH_HOST };
    },
  },
  gitlab: {
    program: "glab",
    args: (host) => ["config", "get", "token", "--host", host],
    variables: (env) => {
      const host = env.GITLAB_HOST || env.GITLAB_URI || env.GL_HOST || "gitlab.com";
      return { GITLAB_TOKEN: host, GITLAB_ACCESS_TOKEN: host, OAUTH_TOKEN: host };
    },
  },
};

/** Whether a text can travel in an HTTP header as a token. */
export const isToken = (text: string): boolean => /^[!-~]+$/.test(text);

const hostIn = (address: string): string => address.toLowerCase().replace(/^https?:\/\/|\/.*$/g, "");

function environmentFor(host: string, tool: Tool): NodeJS.ProcessEnv {
  const withheld = Object.entries(tool.variables(process.env))
    .filter(([, meantFor = ""]) => hostIn(meantFor) !== host)
    .map(([name]) => name);
  // Windows ignores the case of a variable's name.
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !withheld.includes(name.toUpperCase())));
}

/** The token that `gh` or `glab` holds for a host. Null if the tool is missing or signed out. */
export const commandLineToken: TokenSource = async ({ host, kind }) => {
  const tool = TOOLS[kind];
  // Away from the workspace, whose files must choose neither the program nor its settings.
  const options = { cwd: tmpdir(), env: environmentFor(host, tool) };
  try {
    const token = (await outputOf([tool.program, ...tool.args(host)], options)).trim();
    return isToken(token) ? token : null;
  } catch {
    return null;
  }
};
