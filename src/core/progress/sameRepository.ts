import { isWithin } from "../paths";
import type { RepositoryLookup } from "../session/pullActions";

/** One folder is in the other, or they are checkouts with a remote in common. */
export function isSameRepository(folder: string, other: string, repositories: RepositoryLookup): boolean {
  const { withoutAgentWorktree, remotesOf } = repositories;
  const [a, b] = [withoutAgentWorktree(folder), withoutAgentWorktree(other)];
  return (
    isWithin(a, b) || isWithin(b, a) || remotesOf(a).some(({ url }) => remotesOf(b).some((one) => one.url === url))
  );
}
