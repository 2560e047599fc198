import type { PullRef } from "./reference";

/** What a session did with a pull request. One that it only `viewed` is offered to the user, and not polled. */
export interface PullAction {
  pull: PullRef;
  kind: "created" | "changed" | "viewed";
  at: number;
}

/** A branch that a session works on, whose pull request may have been opened in a browser. */
export interface Branch {
  /** Of the repository that its pull requests go to. */
  origin: string;
  repository: string;
  name: string;
  /** The repository that it is pushed to, which in a fork is another. */
  headRepository: string;
}
