import type * as vscode from "vscode";
import type { Forge } from "../../forges/forge";
import type { Token } from "../../forges/tokens";

type Authentication = Pick<typeof vscode.authentication, "getAccounts" | "getSession">;
type Account = vscode.AuthenticationSessionAccountInformation;
type EditorSignIn = NonNullable<Forge["editorSignIn"]>;

/** Scopes must match a session's exactly, but an empty list matches every session. */
const ANY_SCOPES: string[] = [];

/** VS Code's own accounts with one authentication provider. */
export class EditorAccounts {
  constructor(
    private readonly authentication: Authentication,
    private readonly provider: string,
    private readonly forge: EditorSignIn,
  ) {}

  /** Never prompts. */
  async *tokens(): AsyncIterable<Token> {
    for await (const { accessToken } of this.sessions()) yield { value: accessToken, source: "VS Code's sign-in" };
  }

  /** The ways to sign in, for a picker. Each prompts, and rejects if the user gives up. */
  async ways(): Promise<{ label: string; run(): Promise<unknown> }[]> {
    const used = new Set<string>();
    for await (const { account } of this.sessions()) used.add(account.id);
    const unused = (await this.accounts()).filter(({ id }) => !used.has(id));
    // A user who has a session signs in because it does not serve, and `createIfNone` would return it unchecked.
    const options = used.size > 0 ? { forceNewSession: true } : { createIfNone: true };
    return [
      ...unused.map((account) => ({
        label: `Use the account ${account.label}`,
        run: (): Promise<void> => this.consentTo(account),
      })),
      {
        label: this.forge.label,
        run: async (): Promise<unknown> => this.authentication.getSession(this.provider, this.forge.scopes[0], options),
      },
    ];
  }

  /** Needs no browser if the account has a session with the scope. */
  private async consentTo(account: Account): Promise<void> {
    const options = { createIfNone: true, account };
    await this.authentication.getSession(this.provider, ANY_SCOPES, options);
    for await (const session of this.sessions()) if (session.account.id === account.id) return;
    await this.authentication.getSession(this.provider, this.forge.scopes[0], options);
  }

  /** Yields the sessions that the user lets Waypoint use, the preferred account's first. A session may come twice. */
  private async *sessions(): AsyncIterable<vscode.AuthenticationSession> {
    const [needed] = this.forge.scopes;
    for (const account of [undefined, ...(await this.accounts())]) {
      for (const scopes of account ? [...this.forge.scopes, ANY_SCOPES] : this.forge.scopes) {
        const session = await this.authentication
          .getSession(this.provider, scopes, { silent: true, account })
          .then(undefined, () => undefined);
        if (session && needed.every((scope) => session.scopes.includes(scope))) yield session;
      }
    }
  }

  private async accounts(): Promise<readonly Account[]> {
    // Some builds of VS Code lack the provider, and reject.
    return this.authentication.getAccounts(this.provider).then(undefined, () => []);
  }
}
