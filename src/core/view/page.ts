/** The pages of the one bundle. Each has an entry in webview/main.tsx. */
export type PageName = "panel" | "list" | "overview" | "session";

interface PageSources {
  page?: PageName;
  /** The address of the page's script, or of several in the order that they run. */
  script: string | string[];
  /** The address of its style sheet, or of several. */
  styles: string | string[];
  /** The only origin that styles and fonts may come from. */
  cspSource: string;
  nonce: string;
  /** Lets the page connect to `cspSource`. Only a page outside the editor needs that, to reach its host. */
  connects?: boolean;
}

const attribute = (value: string): string => value.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);

/** The shell that a page draws itself into. It runs no script but those named here. */
export function pageHtml({ page = "panel", script, styles, cspSource, nonce, connects }: PageSources): string {
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${cspSource}`,
    `font-src ${cspSource}`,
    ...(connects ? [`connect-src ${cspSource}`] : []),
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  const links = [styles].flat().map((address) => `<link rel="stylesheet" href="${attribute(address)}">`);
  const scripts = [script]
    .flat()
    .map((address) => `<script nonce="${attribute(nonce)}" src="${attribute(address)}"></script>`);
  return `<!DOCTYPE html>
<html lang="en" data-page="${attribute(page)}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${attribute(policy)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Waypoint</title>
${links.join("\n")}
</head>
<body>
<div id="root"></div>
${scripts.join("\n")}
</body>
</html>
`;
}
