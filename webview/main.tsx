import "@vscode/codicons/dist/codicon.css";
import "./styles/theme.css";
import "./styles/layout.css";
import "./styles/sections.css";
import "./styles/cards.css";
import { createRoot } from "react-dom/client";
import { receiveViews } from "./host";
import { Panel } from "./Panel";

const container = document.getElementById("root");
if (!container) throw new Error("The page has no #root to draw the panel in.");

const root = createRoot(container);
receiveViews((view) => root.render(<Panel view={view} />));
