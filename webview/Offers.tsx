import type { ReactNode } from "react";
import type { PanelView } from "../src/core/view/viewModel";
import { Label, Link, Links, Ornament } from "./controls";

export function Offers({ offers }: { offers: PanelView["offers"] }): ReactNode {
  if (offers.length === 0) return null;
  return (
    <section className="muted" aria-label="Pull requests that the session looked at">
      <ul>
        {offers.map(({ link, repository, actions }) => (
          <li key={repository + link.label} className="row">
            <Ornament name="eye" />
            <Link action={link} />
            <Label hint={`looked at in ${repository}`} intent={null} />
            <Links actions={actions} />
          </li>
        ))}
      </ul>
    </section>
  );
}
