import { type ReactNode, useLayoutEffect, useRef } from "react";
import type { Draft } from "./drafts";
import { useSteady } from "./Steady";

let awaitsFocus: { id: string; caret: number | null } | null = null;

/** Gives the keyboard to a text box that the same event draws. */
export function focusWhenDrawn(id: string, caret: number | null = null): void {
  awaitsFocus = { id, caret };
  setTimeout(() => {
    awaitsFocus = null;
  });
}

interface TextBoxProps {
  id: string;
  label: string;
  text: string;
  isLocked: boolean;
  onChange?: (text: string) => void;
}

/** It is in no `form`, so Enter only ever starts a new line. */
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
  isDisabled?: boolean;
  press: () => void;
}

/** A disabled button stays in the tab order, so that the keyboard keeps its place. */
export function FormButtons({ buttons }: { buttons: FormButton[] }): ReactNode {
  const isSteady = useSteady();
  return (
    <div className="buttons">
      {buttons.map(({ label, isDisabled = false, press }) => (
        <button key={label} type="button" aria-disabled={isDisabled || !isSteady} onClick={() => isDisabled || press()}>
          {label}
        </button>
      ))}
    </div>
  );
}

const PROGRESS: Record<Draft["state"], string> = { editing: "", sending: "Sending…", sent: "Sent." };

export function Outcome({ draft: { state, problem } }: { draft: Draft }): ReactNode {
  return (
    <p className="outcome toned" data-tone={problem === null ? "muted" : "bad"} aria-live="polite">
      {problem ?? PROGRESS[state]}
    </p>
  );
}
