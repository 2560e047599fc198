import type { PageMessage } from "../src/core/view/intent";
import type { PanelView } from "../src/core/view/panel";

declare function acquireVsCodeApi(): { postMessage(message: PageMessage): void };

const host = acquireVsCodeApi();

export const post = (message: PageMessage): void => host.postMessage(message);

/** Asks the host for the view, and hands on that one and each that follows. */
export function receiveViews(draw: (view: PanelView) => void): void {
  window.addEventListener("message", (event: MessageEvent<PanelView>) => {
    if (event.origin === window.origin) draw(event.data);
  });
  post({ kind: "ready" });
}
