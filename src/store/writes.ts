// All that the user can write to the store. A write that fails throws, so that the user hears of it.
import type { Choice } from "../core/progress/choice";
import { choiceKey } from "../core/progress/choice";
import type { ReviewComment } from "../core/receipt/review/comment";
import type { Reviewable } from "../core/receipt/review/reviewed";
import type { SessionMark } from "../core/view/sessions/marks";
import { INSTALLED_KEY, markKey } from "../core/view/sessions/marks";
import { fail } from "../system/errors";
import type { Store } from "./store";
import { discardPlan } from "./store";

export interface UserWrites {
  choose(choice: Choice): void;
  undoChoice(key: string): void;
  mark(marks: readonly SessionMark[]): void;
  unmark(key: string): void;
  setReviewed(item: Reviewable, isReviewed: boolean): void;
  saveComment(comment: ReviewComment): void;
  removeComments(ids: readonly string[]): void;
}

export const userWrites = (store: Store, onForget: () => void): UserWrites => ({
  choose(choice) {
    store.choices.put(choiceKey(choice), choice, fail);
    if (choice.kind !== "forget") return;
    discardPlan(store, choice.plan, fail);
    onForget();
  },
  undoChoice: (key) => store.choices.remove(key, fail),
  mark(marks) {
    const { sessions } = store;
    for (const mark of marks) {
      const isRepeat = mark.kind === "installed" && sessions.at(sessions.pathOf(INSTALLED_KEY), fail);
      if (!isRepeat) sessions.put(markKey(mark), mark, fail);
    }
  },
  unmark: (key) => store.sessions.remove(key, fail),
  setReviewed({ key, owner, changedAt }, isReviewed) {
    if (isReviewed) store.reviewed.put(key, { key, owner, changedAt }, fail);
    else store.reviewed.remove(key, fail);
  },
  saveComment: (comment) => store.comments.put(comment.id, comment, fail),
  removeComments(ids) {
    for (const id of ids) store.comments.remove(id, fail);
  },
});
