import type { ReactNode } from "react";
import type { ReviewView } from "../src/core/view/viewModel";
import type { Folding } from "./Column";
import { Label, Link, Ornament } from "./controls";
import { Section } from "./Section";

export function Review({ review, ...folding }: { review: ReviewView | null } & Folding): ReactNode {
  if (!review) return null;
  const { progress, comments } = review;
  return (
    <Section
      name="Review"
      part="review"
      summary={comments?.label ?? progress}
      aside={<span className="aside">{progress}</span>}
      {...folding}
    >
      {comments && (
        <div className="row">
          <Ornament name="comment" />
          <Label hint="Go to a comment" intent={comments.show}>
            {comments.label}
          </Label>
          <Link action={comments.send} />
        </div>
      )}
    </Section>
  );
}
