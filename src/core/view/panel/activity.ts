import { oneLine } from "../../base/text";
import { plainText } from "../../plan/inline";
import type { SessionSummary } from "../../progress/summary";
import type { Activity } from "../viewModel";

const BLOCK_MARKS = /^ {0,3}(?:#{1,6} |> |```.*)/gm;

export function activityOf({ checkout, state, activeAt, lastWords }: SessionSummary): Activity {
  const { branch, worktree } = checkout;
  return {
    place: oneLine([branch, worktree && `worktree ${worktree}`].filter(Boolean).join(" · ")),
    state,
    since: state === "working" ? null : activeAt,
    lastWords: plainText(lastWords.replace(BLOCK_MARKS, "")),
  };
}
