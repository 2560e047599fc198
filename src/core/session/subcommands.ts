// The flags of `gh pr` and `glab mr`. One letter can be a switch in one subcommand and take a value in the next.
import type { ForgeKind } from "../pulls/reference";

export interface Subcommand {
  effect: "creates" | "changes" | "views";
  valued: readonly string[];
  switches: readonly string[];
  /** Takes several numbers, parted by spaces or commas. */
  several: boolean;
}

type Row = [names: string, effect: Subcommand["effect"], valued: string, switches: string, several?: boolean];

const BODY = "-b --body -F --body-file";
const FORMAT = "--json -q --jq -t --template";
const ADD_OR_REMOVE = ["assignee", "label", "project", "reviewer"].map((what) => `--add-${what} --remove-${what}`);

const GH: Row[] = [
  [
    "create new",
    "creates",
    `${BODY} -a --assignee -B --base -H --head -l --label -m --milestone -p --project -r --reviewer -T --template -t --title --recover --attach`,
    "-d --draft -e --editor -f --fill --fill-first --fill-verbose --no-maintainer-edit --dry-run -w --web",
  ],
  ["view", "views", FORMAT, "-c --comments -w --web"],
  ["checks", "views", `${FORMAT} -i --interval`, "--fail-fast --required --watch -w --web"],
  ["diff", "views", "--color -e --exclude", "--name-only --patch -w --web"],
  ["checkout co", "views", "-b --branch --worktree", "--detach -f --force --recurse-submodules"],
  ["revert", "views", `${BODY} -t --title`, "-d --draft"],
  [
    "merge",
    "changes",
    `${BODY} -A --author-email -t --subject --match-head-commit`,
    "--admin --auto --disable-auto -d --delete-branch -m --merge -r --rebase -s --squash",
  ],
  [
    "edit",
    "changes",
    `${BODY} -B --base -m --milestone -t --title --attach ${ADD_OR_REMOVE.join(" ")}`,
    "--remove-milestone",
  ],
  ["review", "changes", BODY, "-a --approve -c --comment -r --request-changes"],
  ["comment", "changes", `${BODY} --attach`, "--create-if-none --delete-last --edit-last -e --editor --yes -w --web"],
  ["ready", "changes", "", "--undo"],
  ["update-branch", "changes", "", "--rebase"],
  ["close reopen", "changes", "-c --comment", "-d --delete-branch"],
  ["lock unlock", "changes", "-r --reason", ""],
];

const MERGE_REQUEST = "-a --assignee -d --description -l --label -m --milestone -t --title --reviewer --target-branch";

const GLAB: Row[] = [
  [
    "create new",
    "creates",
    `${MERGE_REQUEST} -b -H --head -i --related-issue -s --source-branch`,
    "--draft --wip -f --fill --push --remove-source-branch --squash-before-merge --no-editor -y --yes -w --web",
  ],
  ["view show", "views", "-F --output -p --page -P --per-page", "-c --comments -s --system-logs -w --web"],
  ["approvers", "views", "-F --output", ""],
  ["diff", "views", "--color", "--raw"],
  ["checkout", "views", "-b --branch -u --set-upstream-to", "-t --track"],
  ["issues todo", "views", "", ""],
  ["subscribe unsubscribe", "views", "", "", true],
  [
    "merge accept",
    "changes",
    "-m --message --sha --squash-message",
    "--auto-merge --when-pipeline-succeeds -r --rebase -d --remove-source-branch -s --squash -y --yes",
  ],
  [
    "update",
    "changes",
    `${MERGE_REQUEST} -u --unlabel`,
    "--draft --wip -r --ready -f --fill --lock-discussion --unlock-discussion --remove-source-branch --squash-before-merge --unassign -y --yes",
  ],
  ["note comment", "changes", "-m --message --resolve --unresolve", "--unique"],
  ["rebase", "changes", "", "--skip-ci"],
  ["approve", "changes", "-s --sha", "", true],
  ["close reopen open revoke unapprove", "changes", "", "", true],
];

const byName = (rows: readonly Row[]): ReadonlyMap<string, Subcommand> =>
  new Map(
    rows.flatMap(([names, effect, valued, switches, several = false]) => {
      const flags = { valued: `-R --repo ${valued}`.split(" "), switches: switches.split(" ") };
      return names.split(" ").map((name) => [name, { effect, several, ...flags }] as const);
    }),
  );

export interface Client {
  forge: ForgeKind;
  noun: string;
  subcommands: ReadonlyMap<string, Subcommand>;
  number: RegExp;
  repositoryVariable: string;
  hostVariables: readonly string[];
}

export const CLIENTS: ReadonlyMap<string, Client> = new Map(
  Object.entries<Client>({
    gh: {
      forge: "github",
      noun: "pr",
      subcommands: byName(GH),
      number: /^#?([1-9]\d{0,8})$/,
      repositoryVariable: "GH_REPO",
      hostVariables: ["GH_HOST"],
    },
    glab: {
      forge: "gitlab",
      noun: "mr",
      subcommands: byName(GLAB),
      number: /^!?([1-9]\d{0,8})$/,
      repositoryVariable: "GITLAB_REPO",
      hostVariables: ["GITLAB_HOST", "GITLAB_URI", "GL_HOST"],
    },
  }),
);
