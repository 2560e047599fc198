import * as vscode from "vscode";
import type { ForgeHost } from "../../core/pulls/hosts";
import type { ForgeKind } from "../../core/pulls/reference";
import { commandLineToken, isToken, type TokenSource } from "../../forges/tokens";
import { registerCommands, tell } from "../commands";

/** Sessions match on their exact scopes: first Waypoint's own, then those of VS Code's built-in GitHub extension. */
const SCOPES = ["repo"];
const BUILT_IN_SCOPES = ["repo", "workflow", "user:email", "read:user"];

const TOKEN_ADVICE: Record<ForgeKind, string> = {
  github: "Paste a personal access token with the repo scope, or run gh auth login and refresh.",
  gitlab: "Paste a personal access token with the read_api scope, or run glab auth login and refresh.",
};

const secretKey = ({ host }: ForgeHost): string => `token:${host}`;

/** VS Code's own sign-in for a host, if it has one. */
function providerFor({ host, kind }: ForgeHost): string | null {
  if (kind !== "github") return null;
  if (host === "github.com") return "github";
  // Only the user's own setting: a workspace's could pair this host with another's session.
  const setting = vscode.workspace.getConfiguration().inspect<string>("github-enterprise.uri");
  const address = setting?.workspaceValue === undefined ? setting?.globalValue : undefined;
  return address && URL.canParse(address) && new URL(address).host === host ? "github-enterprise" : null;
}

async function editorToken(host: ForgeHost): Promise<string | null> {
  const provider = providerFor(host);
  if (provider === null) return null;
  for (const scopes of [SCOPES, BUILT_IN_SCOPES]) {
    // Some builds of VS Code have no GitHub provider, and reject.
    const session = await vscode.authentication
      .getSession(provider, scopes, { silent: true })
      .then(undefined, () => null);
    if (session) return session.accessToken;
  }
  return null;
}

async function pickHost(hosts: readonly ForgeHost[], title: string): Promise<ForgeHost | undefined> {
  const items = hosts.map((host) => ({ label: host.host, host }));
  return (await vscode.window.showQuickPick(items, { title }))?.host;
}

/** Finds tokens without ever prompting, and signs in when the user asks. */
export class SignIn implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable;
  readonly onDidChange: vscode.Event<void> = this.changed.event;

  constructor(
    private readonly secrets: vscode.SecretStorage,
    private readonly hosts: () => readonly ForgeHost[],
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      secrets.onDidChange(() => this.changed.fire()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.changed.fire()),
      vscode.authentication.onDidChangeSessions(({ provider }) => {
        if (provider.id.startsWith("github")) this.changed.fire();
      }),
      registerCommands({
        signIn: async () => {
          const picked = await pickHost(hosts(), "Sign in to a forge");
          if (picked) await this.signIn(picked.host);
        },
        forgetToken: () => this.forgetToken(),
      }),
    );
  }

  readonly token: TokenSource = async (host) =>
    (await this.secrets.get(secretKey(host))) ??
    (await editorToken(host)) ??
    (vscode.workspace.isTrusted ? commandLineToken(host) : null);

  async signIn(name: string): Promise<void> {
    const host = this.hosts().find((allowed) => allowed.host === name);
    if (host === undefined) return;
    const provider = providerFor(host);
    if (provider === null) return this.askForToken(host);
    const ways = [
      { label: "Sign in with GitHub", run: (): Promise<void> => this.signInWithEditor(host, provider) },
      { label: "Paste a token", run: (): Promise<void> => this.askForToken(host) },
    ];
    await (await vscode.window.showQuickPick(ways, { title: `Sign in to ${name}` }))?.run();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async signInWithEditor(host: ForgeHost, provider: string): Promise<void> {
    try {
      await vscode.authentication.getSession(provider, SCOPES, { createIfNone: true });
    } catch {
      void vscode.window.showWarningMessage(`Signing in to ${host.host} did not finish.`);
      return;
    }
    // A saved token would win over the new session.
    await this.secrets.delete(secretKey(host));
    this.changed.fire();
  }

  private async askForToken(host: ForgeHost): Promise<void> {
    const token = await vscode.window.showInputBox({
      title: `Sign in to ${host.host}`,
      prompt: TOKEN_ADVICE[host.kind],
      password: true,
      ignoreFocusOut: true,
      validateInput: (text) => (isToken(text.trim()) ? null : "A token is one word of ASCII characters."),
    });
    if (token) await this.secrets.store(secretKey(host), token.trim());
  }

  private async forgetToken(): Promise<void> {
    const saved: ForgeHost[] = [];
    for (const host of this.hosts()) if (await this.secrets.get(secretKey(host))) saved.push(host);
    if (saved.length === 0) return tell("Waypoint has no saved token for an allowed host.");
    const picked = await pickHost(saved, "Forget a saved token");
    if (picked) await this.secrets.delete(secretKey(picked));
  }
}
