import type { ReactNode } from "react";
import type { Folding } from "./Column";
import { setCollapsed, useCollapsed } from "./collapsed";
import { Ornament } from "./controls";
import type { Part } from "./fold";

interface Props extends Folding {
  name: string;
  part: Part;
  /** Beside the name while it is closed. */
  summary: ReactNode;
  /** Beside the name while it is open. */
  aside?: ReactNode;
  children: ReactNode;
}

/** Closes to its heading when the user collapses it, or when there is no room. */
export function Section({ name, part, summary, aside, folded, unfold, children }: Props): ReactNode {
  const isOpen = !useCollapsed().includes(part) && !folded.includes(part);
  const toggle = (): void => {
    setCollapsed(part, isOpen);
    if (!isOpen) unfold(part);
  };
  return (
    <section className="ruled" data-open={isOpen} aria-label={name}>
      <div className="row heading">
        <h2>
          <button type="button" aria-expanded={isOpen} onClick={toggle}>
            <Ornament name={isOpen ? "chevron-down" : "chevron-right"} />
            {name}
          </button>
        </h2>
        {isOpen ? aside : <span className="aside">{summary}</span>}
      </div>
      {isOpen && children}
    </section>
  );
}
