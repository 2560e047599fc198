import type { ForgeKind } from "./conventions/conventions";
import type { Place } from "./pullCommand";
import type { PullRef } from "./reference";

/** What a session did with a pull request. One that it only `viewed` is offered to the user, and not polled. */
export interface PullAction {
  pull: PullRef;
  kind: "created" | "changed" | "viewed";
  at: number;
}

export type PullTarget =
  { kind: "url"; pull: PullRef } | ({ kind: "number"; forge: ForgeKind; number: number } & Place);

/** An action as the fold saw it, before its repository is known. */
export interface RecordedPullAction {
  target: PullTarget;
  /** `linked`: by Claude Code, which does not say why. */
  kind: PullAction["kind"] | "linked";
  /** When the call began. Claude Code may write its link before the call's result. */
  startedAt: number;
  at: number;
  /** When it last happened again. */
  lastAt: number;
}
