import type { Remote } from "../../core/pulls/remote";
import { Cache } from "../../store/cache";
import { remotesOf, remotesStamp, repositoryOf } from "../../system/git";
import type { Scope } from "./scope";

type Known = Record<string, { stamp: string; remotes: Remote[] }>;

/** Each repository's remotes. Running git costs more than all else at rest, so it runs only after a change. */
export class Repositories {
  private readonly cache: Cache<Known>;
  private known: Known | undefined;
  private byFolder = new Map<string, readonly Remote[]>();

  constructor(private readonly scope: Scope) {
    this.cache = new Cache(scope.configDirs[0], scope.build, "remotes");
  }

  readonly remotesOf = (folder: string): readonly Remote[] => {
    const remotes = this.byFolder.get(folder) ?? this.find(folder);
    this.byFolder.set(folder, remotes);
    return remotes;
  };

  /** Has the next questions check for changes. */
  lookAgain(): void {
    this.byFolder.clear();
  }

  private find(folder: string): readonly Remote[] {
    const repository = repositoryOf(folder);
    if (repository === null) return [];
    const { root } = repository;
    const stamp = remotesStamp(repository);
    this.known ??= this.cache.get("all") ?? {};
    const before = this.known[root];
    if (before?.stamp === stamp || !this.scope.trusted) return before?.remotes ?? [];
    const remotes = remotesOf(repository);
    this.known[root] = { stamp, remotes };
    this.cache.put("all", this.known);
    return remotes;
  }
}
