import "@vscode/codicons/dist/codicon.css";
import "./styles/theme.css";
import "./styles/layout.css";
import "./styles/sections.css";
import "./styles/cards.css";
import "./styles/forms.css";
import "./styles/list.css";
import "./styles/session.css";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import type { ListPage } from "../src/core/view/listPage";
import type { PageName } from "../src/core/view/page";
import type { SessionPage } from "../src/core/view/sessionPage";
import type { PanelView } from "../src/core/view/viewModel";
import { formIdOf, settleDrafts } from "./draftStore";
import { receiveViews } from "./host";
import { List } from "./list/List";
import { Panel } from "./Panel";
import { SessionTurns } from "./SessionTurns";

const container = document.getElementById("root");
if (!container) throw new Error("The page has no #root to draw in.");

const root = createRoot(container);

const showList = (isTable: boolean): void =>
  receiveViews((page: ListPage) => root.render(<List page={page} isTable={isTable} />));

const PAGES: Record<PageName, () => void> = {
  panel: () =>
    receiveViews((view: PanelView) => {
      // Drafts and view change in one paint, so that no draft is drawn beside a view that it was not settled for.
      flushSync(() => {
        settleDrafts(view.outcomes ?? [], view.waits.map(formIdOf));
        root.render(<Panel view={view} />);
      });
    }),
  list: () => showList(false),
  overview: () => showList(true),
  session: () => receiveViews((page: SessionPage) => root.render(<SessionTurns page={page} />)),
};

PAGES[document.documentElement.dataset.page as PageName]();
