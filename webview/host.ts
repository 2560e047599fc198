import type { PageMessage } from "../src/core/view/intent";
import type { ListMessage } from "../src/core/view/listPage";
import type { SessionPageMessage } from "../src/core/view/sessionPage";
import type { Drafts } from "./draft";

/** Where a session's page was read. */
interface Reading {
  session: string;
  /** The last request to scroll. */
  request: string | undefined;
  /** The index of the first turn in sight, and how many of its pixels are above the edge. */
  top: number | undefined;
  inset: number;
  /** The texts that were unfolded. */
  unfolded: string[];
}

type Message = PageMessage | ListMessage | SessionPageMessage;
type State = { drafts?: Drafts; reading?: Partial<Reading> };

declare function acquireVsCodeApi(): {
  postMessage(message: Message): void;
  getState(): State | undefined;
  setState(state: State): void;
};

const host = acquireVsCodeApi();

export const post = (message: Message): void => host.postMessage(message);

/** The editor keeps them while the view is hidden. Local storage would share them with other windows. */
export const savedDrafts = (): Drafts => host.getState()?.drafts ?? {};
export const saveDrafts = (drafts: Drafts): void => host.setState({ drafts });

export const savedReading = (): Partial<Reading> => host.getState()?.reading ?? {};
export const saveReading = (change: Partial<Reading>): void =>
  host.setState({ reading: { ...savedReading(), ...change } });

/** Asks the host for the view, and hands on that one and each that follows. */
export function receiveViews<View>(draw: (view: View) => void): void {
  window.addEventListener("message", (event: MessageEvent<View>) => {
    if (event.origin === window.origin) draw(event.data);
  });
  post({ kind: "ready" });
}
