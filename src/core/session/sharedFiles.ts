// Finds the live sessions that may overwrite each other's work.

import { groupsOf } from "../base/groups";
import { isWithin, pathKey, relativeTo } from "../base/paths";
import type { Session } from "./session";
import { cwdOf } from "./session";

/** The files that another live session has changed too. A path within the session's own folder is relative to it. */
export interface SharedFiles {
  session: string;
  paths: string[];
}

interface LiveChanges {
  session: Session;
  paths: readonly string[];
}

function changesOf({ session, paths }: LiveChanges): { session: Session; path: string }[] {
  return [...new Map(paths.map((path) => [pathKey(path), path])).values()]
    .filter((path) => !isWithin(path, session.configDir))
    .map((path) => ({ session, path }));
}

/** By session. Each worktree has paths of its own, so the same path means the same checkout. */
export function sharedFilesOf(live: readonly LiveChanges[]): Map<string, SharedFiles[]> {
  if (live.length < 2) return new Map();
  const pairs = groupsOf(live.flatMap(changesOf), ({ path }) => pathKey(path))
    .filter((changes) => changes.length > 1 && changes.some(({ session, path }) => isWithin(path, cwdOf(session))))
    .flatMap((changes) =>
      changes.flatMap(({ session, path }) =>
        changes
          .filter((other) => other.session !== session)
          .map((other) => ({ own: session.id, other: other.session.id, path: relativeTo(cwdOf(session), path) })),
      ),
    );
  const sharedBy = (id: string): SharedFiles[] =>
    live.flatMap(({ session: { id: session } }) => {
      const paths = pairs.filter(({ own, other }) => own === id && other === session).map(({ path }) => path);
      return paths.length === 0 ? [] : { session, paths: paths.sort() };
    });
  return new Map(live.map(({ session: { id } }) => [id, sharedBy(id)]));
}
