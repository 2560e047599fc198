import { expect, test } from "vitest";
import { pageHtml } from "../../src/core/view/page";

const sources = {
  script: "https://view/webview.js",
  styles: "https://view/webview.css",
  cspSource: "https://view",
  nonce: "n0",
};

test("the page allows its own script, styles and fonts, and nothing else", () => {
  expect(pageHtml(sources)).toContain(
    `content="default-src 'none'; script-src 'nonce-n0'; style-src https://view; font-src https://view; base-uri 'none'; form-action 'none'"`,
  );
});

test("an address cannot leave its attribute", () => {
  expect(pageHtml({ ...sources, script: 'a"><b>' })).toContain('src="a&#34;&#62;&#60;b&#62;"');
});
