import type { PageMessage } from "../src/core/view/intent";
import type { PanelView } from "../src/core/view/panel";
import type { Part } from "./fold";

/** The editor keeps it while the view is hidden, and across reloads. */
interface PageState {
  collapsed: Part[];
}

declare function acquireVsCodeApi(): {
  postMessage(message: PageMessage): void;
  getState(): PageState | undefined;
  setState(state: PageState): void;
};

const host = acquireVsCodeApi();

export const post = (message: PageMessage): void => host.postMessage(message);

export const savedState = (): PageState | undefined => host.getState();
export const saveState = (state: PageState): void => host.setState(state);

/** Asks the host for the view, and hands on that one and each that follows. */
export function receiveViews(draw: (view: PanelView) => void): void {
  window.addEventListener("message", (event: MessageEvent<PanelView>) => {
    if (event.origin === window.origin) draw(event.data);
  });
  post({ kind: "ready" });
}
