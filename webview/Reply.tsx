import type { ReactNode } from "react";
import type { ReplyBox } from "../src/core/view/forms";
import { discardDraft, editDraft, submit, useDraft } from "./draftStore";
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
