import { expect, test } from "vitest";
import { EditorAccounts } from "../../src/extension/pulls/editorAccounts";
import { github } from "../../src/forges/github/github";

const [WORK, HOME] = ["work", "home"].map((label) => ({ id: label, label }));
const session = (account, scopes: string) => ({ account, scopes: scopes.split(" "), accessToken: account.id });

/** VS Code's rules: scopes match exactly or are empty, and a silent call needs the user's consent to the account. */
function editorWith(sessions, consented) {
  const prompts = [];
  const authentication = {
    getAccounts: async () => [...new Set(sessions.map(({ account }) => account))],
    async getSession(_provider, scopes, { silent, createIfNone, forceNewSession, account }) {
      if ([silent, createIfNone, forceNewSession].filter(Boolean).length > 1) throw new Error("Invalid options");
      const matching = sessions.filter(
        (one) => (!account || one.account === account) && (scopes.length === 0 || one.scopes.join() === scopes.join()),
      );
      if (silent) return matching.find((one) => consented.includes(one.account));
      if (forceNewSession || matching.length === 0) {
        prompts.push(`browser for ${scopes}`);
        matching.unshift({ account: account ?? WORK, scopes, accessToken: "new" });
        sessions.unshift(matching[0]);
      } else if (!consented.includes(matching[0].account)) prompts.push("consent");
      consented.push(matching[0].account);
      return matching[0];
    },
  };
  const accounts = new EditorAccounts(authentication, "github", github.editorSignIn);
  async function tokens() {
    const values = new Set();
    for await (const { value } of accounts.tokens()) values.add(value);
    return [...values];
  }
  const choose = async (label: string) => (await accounts.ways()).find((way) => way.label === label).run();
  return { prompts, tokens, choose };
}

test.each([
  ["any scopes that include repo", [session(WORK, "gist repo")], [WORK], ["work"]],
  ["each account", [session(WORK, "repo"), session(HOME, "repo")], [WORK, HOME], ["work", "home"]],
  ["nothing without repo", [session(WORK, "user:email")], [WORK], []],
  ["nothing without consent", [session(WORK, "repo")], [], []],
])("finds %s, and never prompts", async (_, sessions, consented, expected) => {
  const { tokens, prompts } = editorWith(sessions, consented);
  expect([await tokens(), prompts]).toEqual([expected, []]);
});

test.each([
  ["gist repo", ["consent"], "work"],
  ["user:email", ["consent", "browser for repo"], "new"],
])("an account with the scopes %j takes %j", async (scopes, expected, token) => {
  const { tokens, prompts, choose } = editorWith([session(WORK, scopes)], []);
  await choose("Use the account work");
  expect([await tokens(), prompts]).toEqual([[token], expected]);
});

test("signing in again does not bring back the session that was rejected", async () => {
  const { tokens, choose } = editorWith([session(WORK, "repo")], [WORK]);
  await choose("Sign in with GitHub");
  expect(await tokens()).toEqual(["new"]);
});

test("a build of VS Code that lacks the provider can still offer to sign in", async () => {
  const reject = () => Promise.reject(new Error("No authentication provider"));
  const accounts = new EditorAccounts({ getAccounts: reject, getSession: reject }, "github", github.editorSignIn);
  expect(await accounts.ways()).toMatchObject([{ label: "Sign in with GitHub" }]);
});
