import { holdsSecret, maskSecrets } from "../secrets";
import type { Session } from "./session";

/** A dialog's card shows the real command, so an open call cannot be masked: its session waits to be cached. */
export const isCacheable = ({ openCalls }: Session): boolean =>
  !openCalls.some(({ call }) => Object.values(call).some((value) => typeof value === "string" && holdsSecret(value)));

/** Masks the agent's words, which may quote a command. The log of work and the note are masked as they are made. */
export function forCache(session: Session): Session {
  const { turn, earlierAsk, recap, tasks } = session;
  return {
    ...session,
    turn: "text" in turn ? { ...turn, text: maskSecrets(turn.text) } : turn,
    earlierAsk: earlierAsk && { ...earlierAsk, sentence: maskSecrets(earlierAsk.sentence) },
    lastWords: maskSecrets(session.lastWords),
    recap: recap && { ...recap, text: maskSecrets(recap.text) },
    tasks: tasks.map((task) => ({ ...task, title: maskSecrets(task.title) })),
  };
}
