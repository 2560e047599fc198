import type { ReactNode } from "react";
import type { ReviewView, Tick } from "../src/core/view/panel";
import type { Folding } from "./Column";
import { Label, Link, Ornament } from "./controls";
import { hasFolded } from "./fold";
import { post } from "./host";

/** In a short panel only the comments stay, since they are still to be sent. */
export function Review({ review, fold }: { review: ReviewView | null } & Folding): ReactNode {
  const folded = hasFolded(fold, "changes");
  if (!review || hasFolded(fold, "waits") || (folded && !review.comments)) return null;
  const { progress, comments } = review;
  return (
    <section className={folded ? undefined : "ruled"} aria-label="Review">
      {!folded && (
        <div className="row">
          <h2 className="label">Review</h2>
          <span className="aside">{progress}</span>
        </div>
      )}
      {comments && (
        <div className="row">
          <Ornament name="comment" />
          <Label hint="Go to a comment" intent={comments.show}>
            {comments.label}
          </Label>
          <Link action={comments.send} />
        </div>
      )}
    </section>
  );
}

/** `subject` tells a screen reader which row it belongs to. */
export function ReviewedTick({ tick: { checked, toggle }, subject }: { tick: Tick; subject: string }): ReactNode {
  return (
    <input
      type="checkbox"
      className="tick codicon codicon-check"
      aria-label={`Reviewed ${subject}`}
      title={checked ? "Reviewed" : "Mark as reviewed"}
      checked={checked}
      onChange={() => post(toggle)}
    />
  );
}
