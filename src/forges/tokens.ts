import { tmpdir } from "node:os";
import { CONVENTIONS } from "../core/pulls/conventions";
import { outputOf } from "../system/run";
import { FORGES } from ".";
import type { ForgeHost } from "./forge";

export interface Token {
  value: string;
  /** Where it is from, in words that follow "the token from". */
  source: string;
  expiresAt?: number;
}

/**
 * A host's tokens, the preferred one first. The next is asked for only if the host rejects the one before.
 * With `afresh`, none comes from memory.
 */
export type TokenSource = (host: ForgeHost, afresh: boolean) => AsyncIterable<Token> | Iterable<Token>;

/** A token must outlast the poll that it is for. */
const EXPIRY_MARGIN_MS = 60_000;

/** Whether a text can travel in an HTTP header as a token. */
export const isToken = (text: string): boolean => /^[!-~]+$/.test(text);

/** The tokens of each source in turn, each once. A source that fails, as a locked keyring does, is passed over. */
export const inOrder = (...sources: TokenSource[]): TokenSource =>
  async function* (host, afresh): AsyncIterable<Token> {
    const given = new Set<string>();
    for (const source of sources) {
      try {
        for await (const token of source(host, afresh)) {
          if (!given.has(token.value)) yield token;
          given.add(token.value);
        }
      } catch {
        // The next source may still have one.
      }
    }
  };

const hostIn = (address: string): string => address.toLowerCase().replace(/^https?:\/\/|\/.*/gs, "");

/** Asks `gh` or `glab`, which sees no token variable but those that are `passed`. Null if it is missing or signed out. */
async function askProgram(host: ForgeHost, passed: readonly string[]): Promise<Token | null> {
  const { program } = CONVENTIONS[host.kind].cli;
  const { tokenCommands, tokenVariables } = FORGES[host.kind];
  const withheld = Object.keys(tokenVariables(process.env)).filter((name) => !passed.includes(name));
  // Windows ignores the case of a variable's name.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !withheld.includes(name.toUpperCase())),
  );
  for (const { args, read } of tokenCommands) {
    // Away from the workspace, whose files must choose neither the program nor its settings.
    const token = await outputOf([program, ...args(host.host)], { cwd: tmpdir(), env })
      .then((output) => (read ? read(output, host) : { value: output.trim() }))
      .catch(() => null);
    if (token && isToken(token.value))
      return { ...token, source: passed.find((name) => process.env[name] === token.value) ?? program };
  }
  return null;
}

async function* variableToken(host: ForgeHost): AsyncIterable<Token> {
  const meant = Object.entries(FORGES[host.kind].tokenVariables(process.env))
    .filter(([name, meantFor = ""]) => process.env[name] && hostIn(meantFor) === host.host)
    .map(([name]) => name);
  const token = meant.length > 0 ? await askProgram(host, meant) : null;
  if (token) yield token;
}

/** What `gh` or `glab` would use: a variable such as `GH_TOKEN`, and then the login that the variable hides. */
export function commandLineTokens(now: () => number): TokenSource {
  // One that expires is kept until then, since renewing it rewrites the program's own files.
  const kept = new Map<string, Token>();
  return inOrder(variableToken, async function* (host, afresh): AsyncIterable<Token> {
    const known = kept.get(host.host);
    if (!afresh && known?.expiresAt && now() < known.expiresAt - EXPIRY_MARGIN_MS) yield known;
    kept.delete(host.host);
    const token = await askProgram(host, []);
    if (token === null) return;
    if (token.expiresAt) kept.set(host.host, token);
    yield token;
  });
}
