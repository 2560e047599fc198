import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { json } from "node:stream/consumers";
import type { Intent } from "../../src/core/view/intent";
import type { ListPage } from "../../src/core/view/listPage";
import { type PageName, pageHtml } from "../../src/core/view/page";
import type { PanelView } from "../../src/core/view/viewModel";

const CONTENT_TYPES: Record<string, string> = { ".js": "text/javascript", ".css": "text/css", ".ttf": "font/ttf" };

export interface PanelServer {
  /** Add `?theme=dark`, `light` or `high-contrast` to overrule the browser's preference, and `page=list` for another page. */
  url: string;
  show(view: PanelView | ListPage): void;
  close(): void;
}

/** Serves the panel on a loopback page, in the editor's place. The folders hold its build and the files of ./page. */
export async function servePanel(folders: string[], onIntent: (intent: Intent) => void): Promise<PanelServer> {
  const assets = new Map(
    folders.flatMap((folder) =>
      readdirSync(folder)
        .filter((name) => extname(name) in CONTENT_TYPES)
        .map((name) => [name, join(folder, name)] as const),
    ),
  );
  // No other page in the user's browser can guess this, and so none can read views or send intents.
  const base = `/${randomUUID().slice(0, 13)}/`;
  const pages = new Set<ServerResponse>();
  let latest = "";

  const server = createServer((request, response) => {
    const [path = "", query] = (request.url ?? "").split("?");
    const name = path.startsWith(base) ? path.slice(base.length) : null;
    const asset = name && assets.get(name);
    if (asset) {
      response.writeHead(200, { "content-type": CONTENT_TYPES[extname(asset)] }).end(readFileSync(asset));
    } else if (name === "") {
      const sources = { script: ["host.js", "webview.js"], styles: ["themes.css", "webview.css"] };
      const page = (new URLSearchParams(query).get("page") ?? "panel") as PageName;
      const html = pageHtml({ ...sources, page, cspSource: "'self'", nonce: randomUUID(), connects: true });
      response.writeHead(200, { "content-type": "text/html" }).end(html);
    } else if (name === "views") {
      response.writeHead(200, { "content-type": "text/event-stream" }).write(latest);
      pages.add(response.on("close", () => pages.delete(response)));
    } else if (name === "intents") {
      json(request)
        .then((intent) => onIntent(intent as Intent))
        .then(
          () => response.writeHead(204).end(),
          () => response.writeHead(400).end(),
        );
    } else {
      response.writeHead(path === "/favicon.ico" ? 204 : 404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    show(view) {
      latest = `data: ${JSON.stringify(view)}\n\n`;
      for (const page of pages) page.write(latest);
    },
    close() {
      server.close().closeAllConnections();
    },
  };
}
