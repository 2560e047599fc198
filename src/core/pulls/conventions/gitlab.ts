import { type ForgeConventions, type NestedSubcommand, type SubcommandRow, subcommandsByName } from "./conventions";

const MERGE_REQUEST = "-a --assignee -d --description -l --label -m --milestone -t --title --reviewer --target-branch";

const SUBCOMMANDS: SubcommandRow[] = [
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

export const GITLAB_CONVENTIONS: ForgeConventions = {
  publicHost: "gitlab.com",
  publicSshHost: "altssh.gitlab.com",
  numberPrefix: "!",
  pullSegment: "-/merge_requests",
  pullPath: /^\/([\w.-]+(?:\/[\w.][\w.-]*)+)(?:\/-)?\/merge_requests\/([1-9]\d{0,8})(?:$|[/.])/i,
  repositoryName: /^[\w.-]+(?:\/[\w.-]+)+$/,
  // Groups nest, so only a dot or a port tells a host from a group.
  isHostSegment: (segment) => /[.:]/.test(segment),
  cli: {
    program: "glab",
    noun: "mr",
    subcommands: subcommandsByName(SUBCOMMANDS),
    nestedSubcommands: new Map<string, NestedSubcommand>(
      ["note", "comment"].flatMap((verb) => [
        [`${verb} list`, { effect: "views", words: 1 }],
        [`${verb} resolve`, { effect: "changes", words: 2 }],
        [`${verb} reopen`, { effect: "changes", words: 2 }],
      ]),
    ),
    flagsWithoutUrl: [],
    number: /^!?([1-9]\d{0,8})$/,
    repositoryVariable: "GITLAB_REPO",
    hostVariables: ["GITLAB_HOST", "GITLAB_URI", "GL_HOST"],
    defaultRepositoryKey: "glab-resolved",
    notFound: /(?:merge request !?(\d+).{0,200}?)?\b404 (?:\{message: 404 )?(?:Project )?Not Found/gi,
  },
};
