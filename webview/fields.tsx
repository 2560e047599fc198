import { type ReactNode, useLayoutEffect, useRef } from "react";
import type { ReplyBox } from "../src/core/view/forms";
import type { Action } from "../src/core/view/viewModel";
import type { Draft } from "./draft";
import { editDraft } from "./draftStore";
import { post } from "./host";
import { useSteady } from "./Steady";

let awaitsFocus: { id: string; caret: number | null } | null = null;

/** Gives the keyboard to a text box that the same event draws. */
export function focusWhenDrawn(id: string, caret: number | null = null): void {
  awaitsFocus = { id, caret };
  setTimeout(() => {
    awaitsFocus = null;
  });
}

export function openReply(box: ReplyBox): void {
  const id = `${box.id} 0`;
  focusWhenDrawn(id);
  editDraft(box.id, { box });
  // The box may be open already.
  document.querySelector<HTMLElement>(`[data-box="${CSS.escape(id)}"]`)?.focus();
}

export const perform = ({ reply, intent }: Action): void => (reply ? openReply(reply) : post(intent));

interface TextBoxProps {
  id: string;
  label: string;
  text: string;
  isLocked: boolean;
  onChange?: (text: string) => void;
}

/** The box is in no `form`, so Enter only ever starts a new line. */
export function TextBox({ id, label, text, isLocked, onChange }: TextBoxProps): ReactNode {
  const element = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    const box = element.current;
    if (box === null) return;
    if (awaitsFocus?.id === id) {
      const caret = awaitsFocus.caret ?? box.value.length;
      box.focus();
      box.setSelectionRange(caret, caret);
    }
    // The columns are drawn anew when the panel turns to another session, which may happen in mid-word.
    return () => {
      if (document.activeElement === box && document.hasFocus()) focusWhenDrawn(id, box.selectionStart);
    };
  }, [id]);
  return (
    <textarea
      ref={element}
      data-box={id}
      rows={1}
      aria-label={label}
      placeholder={label}
      value={text}
      readOnly={isLocked}
      onChange={({ target }) => onChange?.(target.value)}
    />
  );
}

export interface FormButton {
  label: string;
  /** For a button whose label changes under the keyboard. */
  key?: string;
  isDisabled?: boolean;
  press: () => void;
}

export const buttonsOf = (actions: Action[]): FormButton[] =>
  actions.map((action) => ({ label: action.label, press: () => perform(action) }));

/** A disabled button stays in the tab order, so that the keyboard keeps its place. */
export function FormButtons({ buttons }: { buttons: FormButton[] }): ReactNode {
  const isSteady = useSteady();
  return (
    <div className="buttons">
      {buttons.map(({ label, key = label, isDisabled = false, press }) => (
        <button key={key} type="button" aria-disabled={isDisabled || !isSteady} onClick={() => isDisabled || press()}>
          {label}
        </button>
      ))}
    </div>
  );
}

const PROGRESS: Record<Draft["state"], string> = {
  editing: "",
  sending: "Sending… It is kept here until the session has taken it.",
  sent: "Sent.",
};

export function Outcome({ draft: { state, problem } }: { draft: Draft }): ReactNode {
  return (
    <p className="outcome toned" data-tone={problem === null ? "muted" : "bad"} aria-live="polite">
      {problem ?? PROGRESS[state]}
    </p>
  );
}
