import type { Subject } from "../../base/subject";
import type { Anchor } from "./anchor";

/** What a document that takes comments is a version of. */
export interface CommentTarget {
  subject: Subject;
  /** The session that wrote it. */
  session: string;
  path: string;
  /** As the agent is told it. */
  name: string;
  /** The document is the text before a change. */
  isOld: boolean;
  /** Only for a plan's own text: the key of the presentation that it was put to the user in. */
  presentation?: string;
}

/** A comment of the user's that has not been sent yet. It holds no source text. */
export interface ReviewComment extends CommentTarget {
  id: string;
  at: number;
  text: string;
  /** The address of the document that it was written in. */
  document: string;
  anchor: Anchor;
  /** From 1, in the file, of which the document may be only a part. */
  line: number;
}

/** The comments that the panel counts while it shows this plan and session. */
export const commentsOn = (
  comments: readonly ReviewComment[],
  { plan, session }: { plan: { id: string; sessions: readonly string[] } | null; session: { id: string } | null },
): ReviewComment[] =>
  comments.filter(
    (one) => one.session === session?.id || one.subject.id === plan?.id || plan?.sessions.includes(one.session),
  );
