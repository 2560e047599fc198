import { clip, oneLine } from "../../base/text";
import { instructionFor } from "../../pulls/instruction";
import type { PullState } from "../../pulls/state";
import type { Snapshot } from "../../queue/snapshot";
import { ownerOf } from "../../queue/waits";
import type { Action } from "../viewModel";

const LONGEST_NAME = 28;

/** The button of a pull request whose next move is the agent's. */
export function sendToAgent({ pull, seen }: PullState, snapshot: Snapshot): Action[] {
  const text = seen && instructionFor(seen.need, pull);
  const owner = text && ownerOf(pull, snapshot).session;
  if (!text || !owner) return [];
  const { id: session, registration } = owner;
  const title = oneLine(owner.title);
  const name = `“${clip(title, LONGEST_NAME)}”`;
  return [
    registration
      ? { label: `Send to agent ${name}`, hint: title, intent: { kind: "paste", session, text } }
      : { label: `Resume ${name}`, hint: title, intent: { kind: "resume", session } },
  ];
}
