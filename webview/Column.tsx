import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type { PanelView } from "../src/core/view/viewModel";
import { useCollapsed } from "./collapsed";
import { cardPart, findFolds, type Part, partsOf } from "./fold";

export interface Folding {
  folded: Part[];
  /** Opens parts for which there is no room, so that the column scrolls. */
  unfold: (...parts: Part[]) => void;
}

const AFTER_PAINT_MS = 50;

interface Props {
  view: PanelView;
  /** An open dialog's choices are worth scrolling for, so its card never folds. */
  opensDialog?: boolean;
  /** What waits, and where the work is. */
  top: (folding: Folding) => ReactNode;
  sections: (folding: Folding) => ReactNode;
}

interface Trial {
  search: ReturnType<typeof findFolds>;
  folded: Part[];
  /** What the search depends on, besides sizes. Only its first trial has them. */
  inputs: Part[][] | null;
}

/**
 * Folds as little as its height requires, and scrolls if that is not enough.
 * Folds are tried on an unseen copy, so the visible one keeps its focus and scroll position.
 */
export function Column({ view, opensDialog, top, sections }: Props): ReactNode {
  const column = useRef<HTMLDivElement>(null);
  const copy = useRef<HTMLDivElement>(null);
  const lastShape = useRef("");
  const collapsed = useCollapsed();
  const keptOpen = opensDialog && view.waits[0]?.isDialog && cardPart(view.waits[0], 0);
  const parts = partsOf(view.waits).filter((part) => part !== keptOpen);
  const keptFolded = view.layout === "compact" ? parts.filter((part) => part !== "laterWaits") : [];
  const [fitting, setFitting] = useState<Part[]>(keptFolded);
  const [trial, setTrial] = useState<Trial | null>(null);
  const [unfolded, setUnfolded] = useState<Part[]>([]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: `top` is new whenever the view or the page's size is
  useLayoutEffect(() => {
    const seek = (): void => {
      const search = findFolds(parts, keptFolded, column.current?.clientHeight ?? 0);
      setTrial({ search, folded: search.next().value, inputs: [parts, keptFolded, collapsed] });
    };
    if (column.current && column.current.scrollHeight > column.current.clientHeight) return seek();
    // What fits can be painted at once, and may unfold a moment later.
    const timer = setTimeout(seek, AFTER_PAINT_MS);
    return () => clearTimeout(timer);
  }, [top, collapsed]);

  useLayoutEffect(() => {
    if (!trial || !copy.current || !column.current) return;
    const heights = { top: copy.current.firstElementChild?.clientHeight ?? 0, whole: copy.current.offsetHeight };
    if (trial.inputs) {
      // Most views change only words, and leave the folds as they are.
      const shape = JSON.stringify([column.current.offsetWidth, column.current.offsetHeight, heights, trial.inputs]);
      if (shape === lastShape.current) return setTrial(null);
      lastShape.current = shape;
    }
    const { done, value: folded } = trial.search.next(heights);
    if (done) setFitting(folded);
    setTrial(done ? null : { ...trial, folded, inputs: null });
  }, [trial]);

  const open = (wanted: Part[]): void => {
    setUnfolded(wanted);
    // Any button but a section's heading is about to go, and would take the keyboard's place with it.
    if (!document.activeElement?.closest("h2")) column.current?.focus();
  };
  const draw = (folded: Part[]): ReactNode => {
    const folding = { folded, unfold: (...more: Part[]) => open([...unfolded, ...more]) };
    return (
      <>
        <div className="top">{top(folding)}</div>
        {sections(folding)}
      </>
    );
  };

  return (
    <div className="column" ref={column} tabIndex={-1}>
      <div className="content">
        {draw(fitting.filter((part) => !unfolded.includes(part)))}
        {fitting.some((part) => unfolded.includes(part) && !collapsed.includes(part)) && (
          <button type="button" className="link refold" onClick={() => open([])}>
            Show less
          </button>
        )}
      </div>
      {trial && (
        <div className="content trial" ref={copy} inert>
          {draw(trial.folded)}
        </div>
      )}
    </div>
  );
}
