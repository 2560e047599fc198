import "@vscode/codicons/dist/codicon.css";
import "./styles/theme.css";
import "./styles/layout.css";
import "./styles/sections.css";
import "./styles/cards.css";
import "./styles/forms.css";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { formIdOf, settleDrafts } from "./draftStore";
import { receiveViews } from "./host";
import { Panel } from "./Panel";

const container = document.getElementById("root");
if (!container) throw new Error("The page has no #root to draw the panel in.");

const root = createRoot(container);
receiveViews((view) => {
  // In one paint, so that no draft is drawn beside a view that it was not settled for.
  flushSync(() => {
    settleDrafts(view.outcomes ?? [], view.waits.map(formIdOf));
    root.render(<Panel view={view} />);
  });
});
