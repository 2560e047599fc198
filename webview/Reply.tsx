import type { ReactNode } from "react";
import type { ReplyBox } from "../src/core/view/forms";
import type { WaitCard } from "../src/core/view/viewModel";
import { Ornament } from "./controls";
import type { Draft } from "./draft";
import { discardDraft, editDraft, formIdOf, submit, typedIn, useDraft, useDrafts } from "./draftStore";
import { type FormButton, FormButtons, Outcome, TextBox } from "./fields";
import { Steady } from "./Steady";

/** `others` follow Send. With none, the box stands alone and can be discarded. */
export function Reply({ box, others }: { box: ReplyBox; others?: FormButton[] }): ReactNode {
  const { id, session, opening, comments } = box;
  const draft = useDraft(id);
  const typed = draft.texts[0] ?? box.text;
  const isLocked = draft.state !== "editing";
  const text = `${opening} ${typed.trim()}`.trim();
  const send: FormButton = {
    label: "Send",
    isDisabled: isLocked || (typed.trim() === "" && comments === null),
    press: () => submit(id, (attempt) => ({ kind: "reply", attempt, session, text, comments: comments?.ids ?? [] })),
  };
  const edit = (next: string): void =>
    others && next === "" ? discardDraft(id) : editDraft(id, { box, texts: { 0: next } });
  return (
    <Steady>
      {(opening || comments) && <p className="prose muted">{opening || comments?.label}</p>}
      <TextBox
        id={`${id} 0`}
        label={comments ? "Add a message" : "Your reply"}
        text={typed}
        isLocked={isLocked}
        onChange={edit}
      />
      <FormButtons buttons={[send, ...(others ?? [{ label: "Discard", press: () => discardDraft(id) }])]} />
      <Outcome draft={draft} />
    </Steady>
  );
}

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
