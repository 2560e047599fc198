import { join } from "node:path";
import { paint, print } from "../../src/cli/command";
import { drawPanel } from "../../src/cli/drawPanel";
import { drawSessions } from "../../src/cli/sessions";
import type { Subject } from "../../src/core/base/subject";
import { receiptText } from "../../src/core/receipt/text";
import { focusOf } from "../../src/core/view/focus";
import type { Intent, SpanName } from "../../src/core/view/intent";
import { panelView } from "../../src/core/view/panel/panelView";
import { queriesFor, revisionOf } from "../../src/core/view/panel/spans";
import { ReceiptReader } from "../../src/extension/panel/receiptReader";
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
  let span: SpanName | null = null;
  const options = { layout: "auto", home: scratch.home } as const;
  const reader = new ReceiptReader(
    (query) => tracker.scanService.receipt(query),
    () => server.show(view()),
  );

  function view() {
    const queries = queriesFor(focus(), span, () => 0);
    const receipts = queries && reader.receiptsFor(queries, revisionOf(tracker.snapshot, focus()));
    return panelView(tracker.snapshot, focus(), { ...options, time: Date.now(), receipts });
  }

  /** What `waypoint receipt` prints for a session with no plan, and otherwise what `waypoint status` does. */
  async function asText(): Promise<string> {
    const { whole } = queriesFor(focus(), null, () => 0) ?? {};
    if (whole?.subject.kind === "session") return receiptText(await tracker.scanService.receipt(whole), []);
    return drawPanel(
      panelView(tracker.snapshot, focus(), { ...options, time: Date.now() }),
      process.stdout.columns || 80,
      Date.now(),
    );
  }

  function obey(intent: Intent): void {
    if (intent.kind === "chooseSpan") span = intent.span;
    else if (intent.kind === "showSession") pinned = { kind: "session", id: intent.session };
    else if (intent.kind === "command" && intent.name === "pin") {
      // With no picker to open, the button switches to another session and back.
      const other = tracker.snapshot.sessions.find(({ id }) => id !== focus().session?.id);
      pinned = pinned || !other ? null : { kind: "session", id: other.id };
    } else print(paint("muted", `Only VS Code can do this: ${intent.kind}`));
    server.show(view());
  }

  const server = await servePanel([join(root, "dist"), join(root, "test/demo/page")], obey);
  tracker.subscribe(() => server.show(view()));

  return async (caption) => {
    await tracker.refresh();
    const text = await asText();
    console.clear();
    print(`${paint("muted", caption)}\n\n${drawSessions(tracker.snapshot)}\n\n${text}\n`);
    print(`The panel is live at ${server.url}`);
    print(paint("muted", "Resize it, or add ?theme=light, dark or high-contrast. Ctrl+C ends the demo.\n"));
  };
}
