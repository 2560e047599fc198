// What answering from the panel adds to the view.

import { maskSecrets } from "../../base/secrets";
import { clip, oneLine } from "../../base/text";
import type { AnswersState, HeldDialog } from "../../queue/answers/held";
import { OLDEST_FOR_ANSWERS } from "../../queue/answers/protocol";
import type { Snapshot } from "../../queue/snapshot";
import { isCertain, isDialog, type Wait } from "../../queue/waits";
import { approvalQuestion } from "../../queue/waitText";
import type { AttemptOutcome, DialogForm, ReplyBox, RequestLine } from "../forms";
import { WAIT_ICONS } from "../icons";
import type { Action, CheckRow, PanelView, ReviewView, WaitCard } from "../viewModel";

/** What draws nothing, passes for a space or reorders its neighbours. A line feed, a tab and a plain space are honest. */
const HIDDEN = /(?![\n\t ])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

const nameOf = (character: string): string =>
  `⟨U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}⟩`;

/** The whole text, for a user who is to consent to it. Nothing is taken out. */
export const visible = (text: string): string => text.replace(HIDDEN, nameOf);

/** The marks that make up an emoji, and the spaces of typography. */
const HARMLESS_IN_PROSE =
  /(?<=\p{Emoji})\ufe0f|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?)\u200d|\p{Zs}/uy;

/** No shell reads a question or a plan, so their harmless marks stay as they are. */
export const visibleProse = (text: string): string =>
  text.replace(HIDDEN, (character, offset: number) => {
    HARMLESS_IN_PROSE.lastIndex = offset;
    return HARMLESS_IN_PROSE.test(text) ? character : nameOf(character);
  });

const LONGEST_TITLE = 120;
const CHANGES: Record<string, RequestLine["change"]> = { "+": "added", "-": "removed" };

const requestLines = (text: string, isDiff: boolean): RequestLine[] =>
  visible(text)
    .split("\n")
    .map((line) => ({ text: line, change: (isDiff && CHANGES[line.charAt(0)]) || null }));

function questionOnPlan(plan: string): string {
  const title = oneLine(/^# (.*)/m.exec(plan)?.[1] ?? "");
  return approvalQuestion(clip(title, LONGEST_TITLE));
}

/** Every word of it comes from the dialog that the answer goes to, and none from the transcript. */
export function dialogForm({ id: dialog, request }: HeldDialog): DialogForm {
  switch (request.kind) {
    case "question":
      return {
        dialog,
        kind: "question",
        questions: request.questions.map(({ question, options, multiSelect }) => ({
          text: visibleProse(question),
          options: options.map(({ label, description }) => ({
            label: visibleProse(label),
            description: visibleProse(description),
          })),
          allowsSeveral: multiSelect,
        })),
      };
    case "permission":
      return {
        dialog,
        kind: "permission",
        tool: visible(request.tool),
        reason: visible(request.reason),
        lines: requestLines(request.text, request.format === "diff"),
        details: request.details.map(({ name, value }) => visible(`${name}: ${value}`)),
      };
    case "approval": {
      const plan = visibleProse(request.plan.replace(/^\ufeff/, "").replaceAll("\r\n", "\n"));
      return { dialog, kind: "approval", question: questionOnPlan(plan), plan };
    }
  }
}

/** The form in one line, for a folded card, which offers no answer. */
function briefOf(form: DialogForm): string {
  if (form.kind === "approval") return form.question;
  if (form.kind === "question") return oneLine(form.questions[0]?.text ?? "");
  return `Allow ${form.tool}?`;
}

export interface Answering extends AnswersState {
  /** The key of the one card that makes the offer. Null until a card has shown it. */
  offeredOn: string | null;
  outcomes: AttemptOutcome[];
}

const OFFER =
  "Answer here next time? This lets the panel answer questions, allow or deny one tool call, approve plans and send prompts, each on your click. It needs the companion, and opens a local socket that any program running as you could use too.";

const NOTICES = {
  unavailable: "Answering from the panel is unavailable on this system.",
  untrusted: "Nothing can be answered from the panel in an untrusted workspace.",
  subagent: "A subagent's request is answered in its session.",
  noTerminal: "A session with no terminal interface is answered where it runs.",
  chatPanel:
    "Answer this one in the chat panel. A dialog is answered here only with the companion, and if a window listened when it opened.",
  notHeld:
    "Answer this one in its session. It waited while no window listened, or only the terminal can show all of it.",
  unreachable: `This session cannot be answered from here. That needs the companion and Claude Code ${OLDEST_FOR_ANSWERS} or later.`,
};

const HEADINGS = { question: "Question", permission: "Permission", approval: "Plan approval" };

type BoxFields = Pick<ReplyBox, "id"> & Partial<ReplyBox>;

/** Null for a session that takes no reply. */
type BoxFor = (session: string | null, fields: BoxFields) => ReplyBox | null;

function heldCard(card: WaitCard, held: HeldDialog, wait: Wait): WaitCard {
  const form = dialogForm(held);
  const request = card.actions.find(({ intent }) => intent.kind === "command" && intent.name === "requestChanges");
  const isAsGuessed = isDialog(wait) && wait.kind === form.kind && wait.alternatives.length === 0;
  return {
    ...card,
    icon: WAIT_ICONS[form.kind],
    heading: HEADINGS[form.kind],
    brief: briefOf(form),
    text: [],
    code: null,
    // What the user asked of the last draft.
    lines: isAsGuessed && form.kind === "approval" ? card.lines : [],
    actions: card.actions.filter((one) =>
      form.kind === "approval" ? one !== request : one.intent.kind === "goToSession",
    ),
    form: request && form.kind === "approval" ? { ...form, sendsComments: request.label } : form,
  };
}

function dialogCard(card: WaitCard, wait: Wait, { sessions }: Snapshot, answering: Answering): WaitCard {
  const { availability, held, answered, reachable } = answering;
  if (availability === "off") return card;
  if (availability !== "on") return { ...card, notice: NOTICES[availability] };
  if (isSubagents(wait)) return { ...card, notice: NOTICES.subagent };
  const own = held.find(({ session }) => session === wait.session);
  if (own) return heldCard(card, own, wait);
  if (answered.some((session) => session === wait.session)) return card;
  if (reachable.some((session) => session === wait.session)) return { ...card, notice: NOTICES.notHeld };
  const driver = sessions.find(({ id }) => id === wait.session)?.registration?.driver;
  if (driver === "vscode") return { ...card, notice: NOTICES.chatPanel };
  return {
    ...card,
    notice: driver === "terminal" || driver === "background" ? NOTICES.unreachable : NOTICES.noTerminal,
  };
}

const isSubagents = (wait: Wait): boolean => isDialog(wait) && wait.fromSubagent && wait.alternatives.length === 0;

/** A button that would paste opens a reply box instead, where its session takes a reply. */
function boxed(action: Action, boxFor: BoxFor, role: "opening" | "text"): Action {
  if (action.intent.kind !== "paste") return action;
  const { session, text } = action.intent;
  const reply = boxFor(session, { id: `${session} ${text}`, [role]: text });
  return reply ? { ...action, reply } : action;
}

function proseCard(card: WaitCard, wait: Wait, boxFor: BoxFor): WaitCard {
  const reply = wait.kind === "prose" && boxFor(wait.session, { id: wait.key });
  const lines = card.lines.map((line) => ({
    ...line,
    actions: line.actions.map((one) => boxed(one, boxFor, "opening")),
  }));
  return { ...card, lines, ...(reply && { reply }) };
}

function checkRow(row: CheckRow, boxFor: BoxFor): CheckRow {
  if (row.icon.tone !== "bad" || row.open?.kind !== "openOutput") return row;
  const { session, call } = row.open;
  const text = `Find out why this check fails, and fix it: ${maskSecrets(row.command ?? "")}`;
  const reply = boxFor(session, { id: `check ${call}`, text });
  return reply ? { ...row, reply } : row;
}

function reviewRow(review: ReviewView | null, boxFor: BoxFor): ReviewView | null {
  if (!review?.comments) return review;
  const { ids, label, recipient, send } = review.comments;
  const reply = boxFor(recipient, { id: `comments ${recipient}`, comments: { ids, label } });
  if (recipient !== null && reply === null) return review;
  // The hint promises a paste.
  const { hint: _, ...action } = send;
  return { ...review, comments: { ...review.comments, send: { ...action, ...(reply && { reply }) } } };
}

export function withAnswering(view: PanelView, snapshot: Snapshot, answering: Answering): PanelView {
  const { availability, reachable, offeredOn, outcomes } = answering;
  const boxFor: BoxFor = (id, fields) => {
    const session = snapshot.sessions.find((one) => one.id === id);
    if (availability !== "on" || !session || !reachable.includes(session.id)) return null;
    const title = `Reply to “${oneLine(session.title)}”`;
    return { session: session.id, title, opening: "", text: "", comments: null, ...fields };
  };
  const onShow = snapshot.waits.filter(({ key }) => view.waits.some((card) => card.key === key));
  const offering = onShow.find(
    (wait) => isDialog(wait) && isCertain(wait) && !isSubagents(wait) && (offeredOn ?? wait.key) === wait.key,
  );
  const waits = view.waits.map((card) => {
    const wait = onShow.find(({ key }) => key === card.key);
    if (wait === undefined) return card;
    if (availability === "off" && wait === offering) return { ...card, offer: OFFER };
    return isDialog(wait) ? dialogCard(card, wait, snapshot, answering) : proseCard(card, wait, boxFor);
  });
  const rows = view.pulls.rows.map((row) => ({
    ...row,
    actions: row.actions.map((one) => boxed(one, boxFor, "text")),
  }));
  return {
    ...view,
    waits,
    checks: view.checks.map((row) => checkRow(row, boxFor)),
    review: availability === "on" ? reviewRow(view.review, boxFor) : view.review,
    pulls: { ...view.pulls, rows },
    outcomes,
  };
}
