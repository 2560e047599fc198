import type { ReactNode } from "react";
import type { WaitCard } from "../src/core/view/viewModel";
import { Ornament } from "./controls";
import type { Draft } from "./draft";
import { discardDraft, formIdOf, typedIn, useDrafts } from "./draftStore";
import { FormButtons, TextBox } from "./fields";
import { Reply } from "./Reply";
import { Steady } from "./Steady";

const GONE = "That dialog has gone or changed, so this was not sent.";

/** The drafts that no wait's card holds: a reply that the user opened, or an answer whose dialog has gone. */
export function LooseDrafts({ waits }: { waits: WaitCard[] }): ReactNode {
  const loose = Object.entries(useDrafts()).filter(
    ([id, { box, state }]) => (box !== null || state === "editing") && !waits.some((wait) => formIdOf(wait) === id),
  );
  if (loose.length === 0) return null;
  return (
    <section aria-label="Not sent yet">
      {loose.map(([id, draft]) => (
        <article key={id} className="card summary">
          <div className="row wrapping">
            <Ornament name={draft.box ? "reply" : "circle-slash"} />
            <h2 className="label">{draft.box?.title ?? "Your answer"}</h2>
          </div>
          {draft.box ? <Reply box={draft.box} /> : <Unsent id={id} draft={draft} />}
        </article>
      ))}
    </section>
  );
}

function Unsent({ id, draft }: { id: string; draft: Draft }): ReactNode {
  const text = typedIn(draft);
  return (
    <Steady>
      <p className="prose" role="alert">
        {draft.problem ?? GONE}
      </p>
      {text && <TextBox id={`${id} 0`} label="What you typed" text={text} isLocked />}
      <FormButtons buttons={[{ label: "Discard", press: () => discardDraft(id) }]} />
    </Steady>
  );
}
