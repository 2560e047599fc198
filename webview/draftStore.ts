// Drafts are kept apart from their forms, so that they outlast a redraw, a fold, a hidden view and their dialog.
import { useSyncExternalStore } from "react";
import type { AttemptOutcome } from "../src/core/view/forms";
import type { Intent } from "../src/core/view/intent";
import type { WaitCard } from "../src/core/view/viewModel";
import type { Draft, Drafts } from "./draft";
import { post, saveDrafts, savedDrafts } from "./host";

const BLANK: Draft = {
  texts: {},
  choices: {},
  isRefusing: false,
  box: null,
  attempt: null,
  state: "editing",
  problem: null,
};

const listeners = new Set<() => void>();

const UNKNOWN = "The window was reloaded before this had arrived. Check the session before you send it again.";

/** After a reload of the window, no outcome comes for a click from before it. */
let drafts: Drafts = Object.fromEntries(
  Object.entries(savedDrafts()).map(([id, draft]) => [
    id,
    draft.state === "sending" ? { ...draft, state: "editing", problem: UNKNOWN } : draft,
  ]),
);

function subscribe(notify: () => void): () => void {
  listeners.add(notify);
  return () => listeners.delete(notify);
}

function store(next: Drafts): void {
  drafts = next;
  saveDrafts(drafts);
  for (const notify of listeners) notify();
}

export const useDrafts = (): Drafts => useSyncExternalStore(subscribe, () => drafts);

export const useDraft = (id: string): Draft => useSyncExternalStore(subscribe, () => drafts[id] ?? BLANK);

export const formIdOf = ({ form, reply }: WaitCard): string => form?.dialog ?? reply?.id ?? "";

export const typedIn = ({ texts }: Draft): string =>
  Object.values(texts)
    .filter((text) => text.trim() !== "")
    .join("\n");

export function editDraft(id: string, change: Partial<Draft>): void {
  store({ ...drafts, [id]: { ...(drafts[id] ?? BLANK), ...change } });
}

export function discardDraft(id: string): void {
  const { [id]: _, ...others } = drafts;
  store(others);
}

export function submit(id: string, intentOf: (attempt: string) => Intent): void {
  if ((drafts[id] ?? BLANK).state !== "editing") return;
  const attempt = crypto.randomUUID();
  editDraft(id, { attempt, state: "sending", problem: null });
  post(intentOf(attempt));
}

/** The editor's Request Changes sends a card's feedback too, so the host has to know it. */
export function shareFeedback(dialog: string, text: string): void {
  const attempt = crypto.randomUUID();
  editDraft(dialog, { attempt });
  post({ kind: "draftFeedback", attempt, dialog, text });
}

/** Takes in the outcomes of clicks, and forgets each draft that has neither a form nor anything to tell. */
export function settleDrafts(outcomes: readonly AttemptOutcome[], forms: readonly string[]): void {
  for (const [id, { attempt }] of Object.entries(drafts)) {
    const outcome = outcomes.find((one) => one.attempt === attempt);
    if (outcome === undefined) continue;
    const { problem, isPending } = outcome;
    editDraft(id, { problem, state: isPending ? "sending" : problem === null ? "sent" : "editing" });
  }
  for (const [id, draft] of Object.entries(drafts)) {
    const isEmpty = draft.state === "editing" && draft.problem === null && draft.box === null && typedIn(draft) === "";
    if ((draft.state === "sent" || isEmpty) && !forms.includes(id)) discardDraft(id);
  }
}
