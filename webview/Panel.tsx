import { type ReactNode, useSyncExternalStore } from "react";
import type { Layout, PanelView } from "../src/core/view/viewModel";
import { Activity, Summaries } from "./Activity";
import { Changes } from "./Changes";
import { Checks } from "./Checks";
import { Column, type Folding } from "./Column";
import { Findings } from "./Findings";
import { chooseLayout } from "./fold";
import { Header } from "./Header";
import { Empty, Footer, Offers, Problems, Reading } from "./Notices";
import { Pulls } from "./Pulls";
import { LooseDrafts } from "./Reply";
import { Review } from "./Review";
import { Sessions } from "./Sessions";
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
        {layout === "wide" ? <TwoColumns view={view} /> : <OneColumn view={view} layout={layout} />}
      </div>
      <p className="unseen" role="status">
        {waiting > 0 && (waiting === 1 ? "1 thing needs you" : `${waiting} things need you`)}
      </p>
    </main>
  );
}

function OneColumn({ view, layout }: { view: PanelView; layout: Layout }): ReactNode {
  return (
    <Column
      view={view}
      top={(folding) => (
        <>
          <Waits waits={view.waits} {...folding} />
          <LooseDrafts waits={view.waits} />
          <Progress view={view} {...folding} />
        </>
      )}
      sections={(folding) => (
        <>
          <Summaries summaries={view.summaries} {...folding} />
          <Checks view={view} {...folding} />
          <Changes changes={view.changes} {...folding} />
          <Findings findings={view.findings} {...folding} />
          <Review review={view.review} {...folding} />
          <Pulls pulls={view.pulls} {...folding} />
          <Offers offers={view.offers} />
          <Sessions sessions={view.otherSessions} />
          <Reading view={view} />
          <Problems problems={view.problems} {...folding} />
          {layout !== "compact" && <Footer footer={view.footer} />}
        </>
      )}
    />
  );
}

/** The second column is for the waits. While there are none, the changes and pull requests have it. */
function TwoColumns({ view }: { view: PanelView }): ReactNode {
  const waiting = view.waits.length > 0;
  const checksAreSecond = !waiting && view.steps.length > 0 && (view.checks.length > 0 || view.verification !== null);
  const hasSecond = waiting || checksAreSecond || view.changes !== null || view.pulls.rows.length > 0;
  const sessions = <Sessions sessions={view.otherSessions} />;
  return (
    <>
      <Column
        view={view}
        top={(folding) => (
          <>
            <LooseDrafts waits={view.waits} />
            <Progress view={view} {...folding} />
          </>
        )}
        sections={(folding) => (
          <>
            <Summaries summaries={view.summaries} {...folding} />
            {!checksAreSecond && <Checks view={view} {...folding} />}
            {waiting && <Changes changes={view.changes} {...folding} />}
            <Findings findings={view.findings} {...folding} />
            <Review review={view.review} {...folding} />
            {waiting && <Pulls pulls={view.pulls} {...folding} />}
            <Offers offers={view.offers} />
            {!hasSecond && sessions}
            <Reading view={view} />
            <Problems problems={view.problems} {...folding} />
          </>
        )}
      />
      {hasSecond && (
        <Column
          view={view}
          top={(folding) => <Waits waits={view.waits} {...folding} />}
          sections={(folding) => (
            <>
              {checksAreSecond && <Checks view={view} {...folding} />}
              {!waiting && <Changes changes={view.changes} {...folding} />}
              {!waiting && <Pulls pulls={view.pulls} {...folding} />}
              {sessions}
            </>
          )}
        />
      )}
    </>
  );
}

function Progress({ view, ...folding }: { view: PanelView } & Folding): ReactNode {
  return (
    <>
      <Verdict verdict={view.verdict} {...folding} />
      <Activity view={view} {...folding} />
      <Steps steps={view.steps} {...folding} />
      <Empty view={view} />
    </>
  );
}
