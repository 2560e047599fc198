import { join } from "node:path";
import { drawPanel } from "../../src/cli/drawPanel";
import { paint, print } from "../../src/cli/output";
import { focusOf } from "../../src/core/view/focus";
import type { Intent, Subject } from "../../src/core/view/intent";
import { panelView } from "../../src/core/view/panelView";
import type { ScratchHome } from "../support/configDir";
import type { LoopbackForge } from "../support/forges";
import { servePanel } from "./panelServer";
import { demoTracker } from "./tracker";

/** Serves the panel on a loopback page. Gives the function that prints the status under a caption. */
export async function openPage(
  root: string,
  scratch: ScratchHome,
  forge: LoopbackForge,
): Promise<(caption: string) => Promise<void>> {
  const tracker = demoTracker(scratch, forge);
  let pinned: Subject | null = null;
  const focus = () => focusOf(tracker.snapshot, { pinned, inTerminal: null });
  const view = () => panelView(tracker.snapshot, focus(), { layout: "auto", home: scratch.home });

  function obey(intent: Intent): void {
    if (intent.kind === "pinSubject") pinned = intent.subject;
    else if (intent.kind === "command" && intent.name === "pin") {
      // With no picker to open, the chevron switches to the other session and back.
      const other = tracker.snapshot.sessions.find(({ id }) => id !== focus().session?.id);
      pinned = pinned || !other ? null : { kind: "session", id: other.id };
    } else print(paint("muted", `Only VS Code can do this: ${intent.kind}`));
    server.show(view());
  }

  const server = await servePanel([join(root, "dist"), join(root, "test/demo/page")], obey);
  tracker.subscribe(() => server.show(view()));

  return async (caption) => {
    await tracker.refresh();
    console.clear();
    print(`${paint("muted", caption)}\n\n${drawPanel(view(), process.stdout.columns || 80, Date.now())}\n`);
    print(`The panel is live at ${server.url}`);
    print(paint("muted", "Resize it, or add ?theme=light, dark or high-contrast. Ctrl+C ends the demo.\n"));
  };
}
