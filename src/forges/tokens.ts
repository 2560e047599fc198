import { tmpdir } from "node:os";
import { outputOf } from "../system/run";
import { FORGES } from ".";
import { CONVENTIONS } from "./conventions";
import type { ForgeHost } from "./forge";

export type TokenSource = (host: ForgeHost) => Promise<string | null>;

/** Whether a text can travel in an HTTP header as a token. */
export const isToken = (text: string): boolean => /^[!-~]+$/.test(text);

const hostIn = (address: string): string => address.toLowerCase().replace(/^https?:\/\/|\/.*$/g, "");

function environmentFor({ host, kind }: ForgeHost): NodeJS.ProcessEnv {
  const withheld = Object.entries(FORGES[kind].tokenCommand.variables(process.env))
    .filter(([, meantFor = ""]) => hostIn(meantFor) !== host)
    .map(([name]) => name);
  // Windows ignores the case of a variable's name.
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !withheld.includes(name.toUpperCase())));
}

/** The token that `gh` or `glab` holds for a host. Null if the tool is missing or signed out. */
export const commandLineToken: TokenSource = async (host) => {
  const { program } = CONVENTIONS[host.kind].cli;
  // Away from the workspace, whose files must choose neither the program nor its settings.
  const options = { cwd: tmpdir(), env: environmentFor(host) };
  try {
    const token = (await outputOf([program, ...FORGES[host.kind].tokenCommand.args(host.host)], options)).trim();
    return isToken(token) ? token : null;
  } catch {
    return null;
  }
};
