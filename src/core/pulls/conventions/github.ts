import { type ForgeConventions, type SubcommandRow, subcommandsByName } from "./conventions";

const BODY = "-b --body -F --body-file";

const FORMAT = "--json -q --jq -t --template";

const ADD_OR_REMOVE = ["assignee", "label", "project", "reviewer"].map((what) => `--add-${what} --remove-${what}`);

const SUBCOMMANDS: SubcommandRow[] = [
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

export const GITHUB_CONVENTIONS: ForgeConventions = {
  publicHost: "github.com",
  publicSshHost: "ssh.github.com",
  numberPrefix: "#",
  pullSegment: "pull",
  pullPath: /^\/([\w.-]+\/[\w.-]+)\/pull\/([1-9]\d{0,8})(?:$|[/.])/i,
  repositoryName: /^[\w.-]+\/[\w.-]+$/,
  isHostSegment: () => true,
  cli: {
    program: "gh",
    noun: "pr",
    subcommands: subcommandsByName(SUBCOMMANDS),
    nestedSubcommands: new Map(),
    flagsWithoutUrl: ["-c", "--comments"],
    number: /^#?([1-9]\d{0,8})$/,
    repositoryVariable: "GH_REPO",
    hostVariables: ["GH_HOST"],
    defaultRepositoryKey: "gh-resolved",
    notFound:
      /^(?:GraphQL: )?Could not resolve to a (?:PullRequest with the number of (\d+)|Repository)|^.{0,40}\bHTTP 404\b/gm,
  },
};
