import { type ReactNode, useSyncExternalStore } from "react";
import type { PanelView } from "../src/core/view/viewModel";
import { Activity, Away, Now } from "./Activity";
import { Changes } from "./Changes";
import { Checks } from "./Checks";
import { Column, type Folding } from "./Column";
import { chooseLayout } from "./fold";
import { Header } from "./Header";
import { Elsewhere, Empty, Offers, Problems, Reading } from "./Notices";
import { Pulls } from "./Pulls";
import { LooseDrafts } from "./Reply";
import { Review } from "./Review";
import { Steps } from "./Steps";
import { Verdict } from "./Verdict";
import { Waits } from "./Waits";

function onResize(notify: () => void): () => void {
  window.addEventListener("resize", notify);
  return () => window.removeEventListener("resize", notify);
}

export function Panel({ view }: { view: PanelView }): ReactNode {
  const width = useSyncExternalStore(onResize, () => window.innerWidth);
  const height = useSyncExternalStore(onResize, () => window.innerHeight);
  const layout = chooseLayout(view.layout, { width, height });
  const waiting = view.needsYou;
  return (
    <main className="panel" data-layout={layout}>
      <Header view={view} layout={layout} />
      <div className="columns" key={view.headline?.title}>
        {layout === "wide" ? <TwoColumns view={view} /> : <OneColumn view={view} opensDialog={layout === "sidebar"} />}
      </div>
      <Elsewhere action={view.elsewhere} />
      <p className="unseen" role="status">
        {waiting > 0 && (waiting === 1 ? "1 thing needs you" : `${waiting} things need you`)}
      </p>
    </main>
  );
}

function OneColumn({ view, opensDialog }: { view: PanelView; opensDialog?: boolean }): ReactNode {
  return (
    <Column
      view={view}
      opensDialog={opensDialog}
      top={(folding) => (
        <>
          <Waits waits={view.waits} {...folding} />
          <Progress view={view} {...folding} />
        </>
      )}
      sections={(folding) => (
        <>
          <Away summary={view.away} {...folding} />
          <Results view={view} {...folding} />
          <Notices view={view} {...folding} />
        </>
      )}
    />
  );
}

/** The second column has the waits and what came of the work. */
function TwoColumns({ view }: { view: PanelView }): ReactNode {
  const { waits, pulls, checks, verification, changes } = view;
  if (waits.length + pulls.rows.length + checks.length === 0 && !verification && !changes)
    return <OneColumn view={view} />;
  return (
    <>
      <Column
        view={view}
        top={(folding) => <Progress view={view} {...folding} />}
        sections={(folding) => (
          <>
            <Away summary={view.away} {...folding} />
            <Notices view={view} {...folding} />
          </>
        )}
      />
      <Column
        view={view}
        top={(folding) => <Waits waits={waits} {...folding} />}
        sections={(folding) => <Results view={view} {...folding} />}
      />
    </>
  );
}

type Props = { view: PanelView } & Folding;

function Progress({ view, ...folding }: Props): ReactNode {
  return (
    <>
      <LooseDrafts waits={view.waits} />
      <Verdict verdict={view.verdict} {...folding} />
      <Now now={view.now} {...folding} />
      <Activity view={view} {...folding} />
      <Steps steps={view.steps} findings={view.findings} {...folding} />
      <Empty view={view} />
    </>
  );
}

function Results({ view, ...folding }: Props): ReactNode {
  return (
    <>
      <Pulls pulls={view.pulls} {...folding} />
      <Offers offers={view.offers} />
      <Checks view={view} {...folding} />
      <Changes changes={view.changes} findings={view.findings} {...folding} />
      <Review review={view.review} {...folding} />
    </>
  );
}

function Notices({ view, ...folding }: Props): ReactNode {
  return (
    <>
      <Reading view={view} />
      <Problems problems={view.problems} {...folding} />
    </>
  );
}
