// Each repository's remotes. Running git costs more than all else at rest, so it runs only after a change.

import { basename } from "node:path";
import { computed } from "@preact/signals-core";
import { withoutAgentWorktree } from "../../agents/claude/projects";
import type { Remote } from "../../core/pulls/remote";
import type { RepositoryLookup } from "../../core/session/pullActions";
import type { Index } from "../../store/cache";
import { remotesOf, remotesStamp, repositoryOf } from "../../system/git";
import type { Scope } from "../scan/scope";
import { family, type Graph, stable } from "./graph";

export function repositoriesIn(graph: Graph, index: Index, { trusted }: Scope): RepositoryLookup {
  const remotesAtRoot = family((root) =>
    stable((): Remote[] => {
      graph.repeatEachRound();
      const repository = repositoryOf(root);
      if (repository === null) return [];
      if (!trusted) return index.get("remotes", root) ?? [];
      return index.remember("remotes", root, remotesStamp(repository), () => remotesOf(repository));
    }),
  );
  const remotesAt = family((folder) =>
    computed((): Remote[] => {
      graph.repeatEachRound();
      const root = repositoryOf(folder)?.root;
      return root === undefined ? NO_REMOTES : remotesAtRoot(root).value;
    }),
  );
  const nameAt = family((folder) =>
    computed((): string => {
      const checkout = withoutAgentWorktree(folder);
      return basename(repositoryOf(checkout)?.common.replace(/[\\/]?\.(?:git|bare)$/, "") ?? checkout);
    }),
  );
  return {
    remotesOf: (folder) => remotesAt(folder).value,
    nameOf: (folder) => nameAt(folder).value,
    withoutAgentWorktree,
  };
}

const NO_REMOTES: Remote[] = [];
