import type { Branch, Dealing } from "../pulls/dealing";
import { parsePullUrl } from "../pulls/reference";
import type { Remote } from "../pulls/remote";
import type { JoinedSession } from "./summary";

type RemotesOf = (cwd: string) => readonly Remote[];

/** In order of time. */
export function dealingsOf({ main, subagents }: JoinedSession, _remotesOf: RemotesOf): Dealing[] {
  return [main, ...subagents]
    .flatMap((session) => session.dealings)
    .flatMap(({ url, at }): Dealing[] => {
      const pull = parsePullUrl(url);
      return pull === null ? [] : [{ pull, kind: "created", at }];
    });
}

export const branchOf = (_session: JoinedSession, _remotesOf: RemotesOf): Branch | null => null;
