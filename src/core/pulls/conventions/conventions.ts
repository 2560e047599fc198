// The part of a forge that is plain data: how it names things, and how its command line reads.

export type ForgeKind = "github" | "gitlab";

export interface ForgeConventions {
  publicHost: string;
  /** The public forge's second name, for SSH over port 443. */
  publicSshHost: string;
  /** What stands before a pull request's number in text. */
  numberPrefix: string;
  /** What stands between the repository and the number in its address. */
  pullSegment: string;
  /** Captures the repository and the number from an address's path. */
  pullPath: RegExp;
  repositoryName: RegExp;
  /** Whether the first of three or more segments in a repository's name is a host. */
  isHostSegment(segment: string): boolean;
  cli: CliConventions;
}

export interface CliConventions {
  program: string;
  /** The word for a pull request, as in `gh pr`. */
  noun: string;
  subcommands: ReadonlyMap<string, Subcommand>;
  /** The subcommands that have their own, by both words: `note resolve`. */
  nestedSubcommands: ReadonlyMap<string, NestedSubcommand>;
  /** With any of these, `view` does not print the pull request's own address. */
  flagsWithoutUrl: readonly string[];
  number: RegExp;
  repositoryVariable: string;
  hostVariables: readonly string[];
  /** The key under `remote.<name>` in git's config that holds the default repository. */
  defaultRepositoryKey: string;
  /** In any output. Captures the number, where the message has one. */
  notFound: RegExp;
}

/** One letter can be a switch in one subcommand, and take a value in the next. */
export interface Subcommand {
  effect: "creates" | "changes" | "views";
  valued: readonly string[];
  switches: readonly string[];
  /** Takes several numbers, parted by spaces or commas. */
  several: boolean;
}

export interface NestedSubcommand {
  effect: Subcommand["effect"];
  /** How many words it takes up before the number. */
  words: number;
}

export type SubcommandRow = [
  names: string,
  effect: Subcommand["effect"],
  valued: string,
  switches: string,
  several?: boolean,
];

export const subcommandsByName = (rows: readonly SubcommandRow[]): ReadonlyMap<string, Subcommand> =>
  new Map(
    rows.flatMap(([names, effect, valued, switches, several = false]) => {
      const flags = { valued: `-R --repo ${valued}`.split(" "), switches: switches.split(" ") };
      return names.split(" ").map((name) => [name, { effect, several, ...flags }] as const);
    }),
  );
