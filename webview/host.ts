import type { PageMessage } from "../src/core/view/intent";
import type { ListMessage } from "../src/core/view/listPage";
import type { Drafts } from "./draft";

declare function acquireVsCodeApi(): {
  postMessage(message: PageMessage | ListMessage): void;
  getState(): { drafts?: Drafts } | undefined;
  setState(state: { drafts: Drafts }): void;
};

const host = acquireVsCodeApi();

export const post = (message: PageMessage | ListMessage): void => host.postMessage(message);

/** The editor keeps them while the view is hidden. Local storage would share them with other windows. */
export const savedDrafts = (): Drafts => host.getState()?.drafts ?? {};
export const saveDrafts = (drafts: Drafts): void => host.setState({ drafts });

/** Asks the host for the view, and hands on that one and each that follows. */
export function receiveViews<View>(draw: (view: View) => void): void {
  window.addEventListener("message", (event: MessageEvent<View>) => {
    if (event.origin === window.origin) draw(event.data);
  });
  post({ kind: "ready" });
}
