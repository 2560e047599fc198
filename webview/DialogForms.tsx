import { type ReactNode, useId } from "react";
import type { Answer, DialogForm, QuestionFields } from "../src/core/view/forms";
import type { Draft } from "./draft";
import { editDraft, shareFeedback, submit, useDraft } from "./draftStore";
import { type FormButton, FormButtons, focusWhenDrawn, Outcome, TextBox } from "./fields";
import { Steady } from "./Steady";

type FormOf<Kind> = Extract<DialogForm, { kind: Kind }>;

interface Props<Form = DialogForm> {
  form: Form;
  draft: Draft;
  /** The card's buttons that answer nothing. */
  others: FormButton[];
}

export function Dialog({ form, others }: Omit<Props, "draft">): ReactNode {
  const draft = useDraft(form.dialog);
  const shared = { draft, others };
  return (
    <Steady showing={draft.isRefusing}>
      {form.kind === "question" && <Questions form={form} {...shared} />}
      {form.kind === "permission" && <Permission form={form} {...shared} />}
      {form.kind === "approval" && <Approval form={form} {...shared} />}
      <Outcome draft={draft} />
    </Steady>
  );
}

function answerButton({ form: { dialog }, draft }: Props, label: string, answer: Answer | null): FormButton {
  return {
    label,
    isDisabled: answer === null || draft.state !== "editing",
    press: () => answer && submit(dialog, (attempt) => ({ kind: "answer", attempt, dialog, answer })),
  };
}

function Questions(props: Props<FormOf<"question">>): ReactNode {
  const { form, draft, others } = props;
  const choices = form.questions.map(({ allowsSeveral }, at) => {
    const options = draft.choices[at] ?? [];
    return { options, text: allowsSeveral || options.length === 0 ? (draft.texts[at] ?? "").trim() : "" };
  });
  const isComplete = choices.every(({ options, text }) => options.length > 0 || text !== "");
  const answer = answerButton(props, "Answer", isComplete ? { kind: "choices", choices } : null);
  return (
    <>
      {form.questions.map((question, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a dialog's questions never change
        <Question key={at} question={question} at={at} dialog={form.dialog} draft={draft} />
      ))}
      <FormButtons buttons={[answer, ...others]} />
    </>
  );
}

interface QuestionProps {
  question: QuestionFields;
  at: number;
  dialog: string;
  draft: Draft;
}

/** Where only one answer counts, it is whichever came last: the option or the text. */
function Question({ question: { text, options, allowsSeveral }, at, dialog, draft }: QuestionProps): ReactNode {
  const group = useId();
  const chosen = draft.choices[at] ?? [];
  const isLocked = draft.state !== "editing";
  const choose = (option: number): void => {
    const toggled = chosen.includes(option) ? chosen.filter((one) => one !== option) : [...chosen, option];
    editDraft(dialog, {
      choices: { ...draft.choices, [at]: allowsSeveral ? toggled.sort((a, b) => a - b) : [option] },
    });
  };
  const type = (typed: string): void =>
    editDraft(dialog, {
      texts: { ...draft.texts, [at]: typed },
      choices: { ...draft.choices, [at]: allowsSeveral ? chosen : [] },
    });
  return (
    <fieldset data-text-unused={!allowsSeveral && chosen.length > 0}>
      <legend className="prose">{text}</legend>
      {options.map(({ label, description }, option) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: an answer names an option by its place
        <label key={option} className="option">
          <input
            type={allowsSeveral ? "checkbox" : "radio"}
            name={group}
            checked={chosen.includes(option)}
            disabled={isLocked}
            onChange={() => choose(option)}
          />
          <span>
            {label} <span className="muted">{description}</span>
          </span>
        </label>
      ))}
      <TextBox
        id={`${dialog} ${at}`}
        label={allowsSeveral ? "Add your own" : "Or type an answer"}
        text={draft.texts[at] ?? ""}
        isLocked={isLocked}
        onChange={type}
      />
    </fieldset>
  );
}

const LINE_TAGS = { added: "ins", removed: "del" } as const;

function Permission(props: Props<FormOf<"permission">>): ReactNode {
  const { tool, reason, details, lines } = props.form;
  return (
    <>
      <p className="prose">Allow {tool}?</p>
      <p className="prose reason">{reason}</p>
      {details.map((detail) => (
        <p key={detail} className="prose notice">
          {detail}
        </p>
      ))}
      <div className="command request">
        {lines.map(({ text, change }, position) => {
          const Line = change ? LINE_TAGS[change] : "span";
          // biome-ignore lint/suspicious/noArrayIndexKey: a line has no identity but its place
          return <Line key={position}>{text}</Line>;
        })}
      </div>
      <Decision
        {...props}
        consents={[answerButton(props, "Allow once", { kind: "allow" })]}
        refusal={{ label: "Deny", field: "Reason (optional)", answer: (reason) => ({ kind: "deny", reason }) }}
      />
    </>
  );
}

function Approval(props: Props<FormOf<"approval">>): ReactNode {
  const { dialog, sendsComments } = props.form;
  return (
    <>
      <p className="prose">{props.form.question}</p>
      <details>
        <summary>Read it here</summary>
        <p className="command">{props.form.plan}</p>
      </details>
      <Decision
        {...props}
        consents={[
          answerButton(props, "Approve, ask before edits", { kind: "approve", mode: "default" }),
          answerButton(props, "Approve, accept edits", { kind: "approve", mode: "acceptEdits" }),
        ]}
        refusal={{
          label: sendsComments ?? "Request changes",
          field: sendsComments ? "Add a message" : "What should change?",
          answer: (text) => (text === "" && !sendsComments ? null : { kind: "feedback", text }),
          onChange: (text) => shareFeedback(dialog, text),
        }}
      />
    </>
  );
}

interface DecisionProps extends Props {
  consents: FormButton[];
  refusal: { label: string; field: string; answer: (text: string) => Answer | null; onChange?: (text: string) => void };
}

/** While the user words a refusal, no button that consents is there to be hit by mistake. */
function Decision({ consents, refusal: { label, field, answer, onChange }, ...props }: DecisionProps): ReactNode {
  const { form, draft, others } = props;
  const box = `${form.dialog} 0`;
  const text = draft.texts[0] ?? "";
  const isLocked = draft.state !== "editing";
  const toggle = (): void => {
    focusWhenDrawn(box);
    editDraft(form.dialog, { isRefusing: !draft.isRefusing });
    onChange?.(draft.isRefusing ? "" : text);
  };
  const own = draft.isRefusing ? [answerButton(props, label, answer(text.trim()))] : consents;
  const toggler = {
    key: "toggle",
    label: draft.isRefusing ? "Cancel" : `${label}…`,
    isDisabled: isLocked,
    press: toggle,
  };
  const type = (typed: string): void => {
    editDraft(form.dialog, { texts: { 0: typed } });
    onChange?.(typed);
  };
  return (
    <>
      {draft.isRefusing && <TextBox id={box} label={field} text={text} isLocked={isLocked} onChange={type} />}
      <FormButtons buttons={[...own, toggler, ...others]} />
    </>
  );
}
