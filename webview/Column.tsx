import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { type Fold, looserFold, nextTrial, type Trial } from "./fold";

export interface Folding {
  fold: Fold;
  /** Shows everything, with a scroll bar. */
  unfold: () => void;
}

const AFTER_PAINT_MS = 50;

interface Props {
  /** The fold to start from, however much room there is. */
  loosest?: Fold;
  children: (folding: Folding) => ReactNode;
}

/**
 * Draws its content at the first fold that fits its height, and scrolls if none does.
 * Folds are tried on an unseen copy, so the visible one keeps its focus and scroll position.
 */
export function Column({ loosest = "nothing", children: draw }: Props): ReactNode {
  const column = useRef<HTMLDivElement>(null);
  const copy = useRef<HTMLDivElement>(null);
  const [fitting, setFitting] = useState(loosest);
  const [trial, setTrial] = useState<Trial | null>(null);
  const [unfolded, setUnfolded] = useState(false);

  // biome-ignore lint/correctness/useExhaustiveDependencies: `draw` is new whenever the view or the page's size is
  useLayoutEffect(() => {
    const seek = (): void => setTrial({ fold: looserFold(fitting, loosest), seeking: "looser" });
    if (column.current && column.current.scrollHeight > column.current.clientHeight) return seek();
    // What fits can be painted at once, and may unfold a moment later.
    const timer = setTimeout(seek, AFTER_PAINT_MS);
    return () => clearTimeout(timer);
  }, [draw, loosest]);

  useLayoutEffect(() => {
    if (!trial || !copy.current || !column.current) return;
    const next = nextTrial(trial, copy.current.offsetHeight <= column.current.clientHeight, loosest);
    if (!next) setFitting(trial.fold);
    setTrial(next);
  }, [trial, loosest]);

  const toggle = (): void => {
    setUnfolded(!unfolded);
    // The pressed button is about to go, and would take the keyboard's place with it.
    column.current?.focus();
  };

  return (
    <div className="column" ref={column} tabIndex={-1}>
      <div className="content">
        {draw({ fold: unfolded ? "nothing" : fitting, unfold: toggle })}
        {unfolded && fitting !== "nothing" && (
          <button type="button" className="link refold" onClick={toggle}>
            Show less
          </button>
        )}
      </div>
      {trial && (
        <div className="content trial" ref={copy} inert>
          {draw({ fold: trial.fold, unfold: toggle })}
        </div>
      )}
    </div>
  );
}
