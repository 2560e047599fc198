import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import { CONVENTIONS } from "../../core/pulls/conventions";
import { parsePullUrl } from "../../core/pulls/reference";
import { FORGES } from "../../forges";
import type { ForgeHost } from "../../forges/forge";
import { commandLineTokens, inOrder, isToken, type Token, type TokenSource } from "../../forges/tokens";
import { registerCommands, tell } from "../commands";
import { EditorAccounts } from "./editorAccounts";

const secretKey = ({ host }: ForgeHost): string => `token:${host}`;

const tokenAdvice = ({ kind }: ForgeHost): string =>
  `Paste a personal access token with the ${FORGES[kind].tokenScope} scope, or run ${CONVENTIONS[kind].cli.program} auth login and refresh.`;

/** A workspace's value is ignored, since it could pair a host with another host's session. */
function userSetting(name: string): string | undefined {
  const values = vscode.workspace.getConfiguration().inspect<string>(name);
  return values?.workspaceValue === undefined ? values?.globalValue : undefined;
}

function editorAccountsFor({ host, kind }: ForgeHost): EditorAccounts | null {
  const { editorSignIn } = FORGES[kind];
  const provider = editorSignIn?.providerFor(host, userSetting);
  return editorSignIn && provider ? new EditorAccounts(vscode.authentication, provider, editorSignIn) : null;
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
  private readonly commandLineTokens = commandLineTokens(Date.now);
  readonly tokens: TokenSource = inOrder(
    (host) => this.savedToken(host),
    (host) => editorAccountsFor(host)?.tokens() ?? [],
    (host, afresh) => (vscode.workspace.isTrusted ? this.commandLineTokens(host, afresh) : []),
  );

  constructor(
    private readonly secrets: vscode.SecretStorage,
    private readonly hosts: () => readonly ForgeHost[],
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      secrets.onDidChange(() => this.changed.fire()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.changed.fire()),
      vscode.authentication.onDidChangeSessions(({ provider }) => {
        if (Object.values(FORGES).some(({ editorSignIn }) => editorSignIn?.providers.includes(provider.id)))
          this.changed.fire();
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

  async signIn(name: string): Promise<void> {
    const host = this.hosts().find((allowed) => allowed.host === name);
    if (host === undefined) return;
    const editor = editorAccountsFor(host);
    if (editor === null) return this.askForToken(host);
    const ways = [
      ...(await editor.ways()).map(({ label, run }) => ({
        label: asLabel(label),
        run: (): Promise<void> => this.signInWithEditor(host, run),
      })),
      { label: "Paste a token", run: (): Promise<void> => this.askForToken(host) },
    ];
    await (await vscode.window.showQuickPick(ways, { title: `Sign in to ${name}` }))?.run();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async *savedToken(host: ForgeHost): AsyncIterable<Token> {
    const value = await this.secrets.get(secretKey(host));
    if (value) yield { value, source: "Waypoint's saved tokens" };
  }

  private async signInWithEditor(host: ForgeHost, prompt: () => Promise<unknown>): Promise<void> {
    try {
      await prompt();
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
      prompt: tokenAdvice(host),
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

const ALLOW = "Allow";

/** Adds a pull request's host to the user's settings. An agent wrote its name, so the user sees it and confirms. */
export async function allowHost(url: string): Promise<void> {
  const pull = parsePullUrl(url);
  if (pull === null) return;
  const { protocol, origin } = new URL(pull.url);
  const plain = protocol === "http:";
  const detail = `Waypoint will ask it about pull requests, with your token for that host${plain ? ", unencrypted" : ""}.`;
  if ((await vscode.window.showWarningMessage(`Allow ${pull.host}?`, { modal: true, detail }, ALLOW)) !== ALLOW) return;
  const settings = vscode.workspace.getConfiguration("waypoint");
  const hosts = [...settings.get<unknown[]>("hosts", []), { host: plain ? origin : pull.host, kind: pull.forge }];
  await settings.update("hosts", hosts, vscode.ConfigurationTarget.Global);
}
