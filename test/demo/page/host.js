// Stands in for the editor around the panel: it sets the theme, and carries views and intents over HTTP.

const prefers = (query) => matchMedia(`(${query})`).matches;
const preferred = prefers("prefers-contrast: more")
  ? "high-contrast"
  : prefers("prefers-color-scheme: light")
    ? "light"
    : "dark";
document.body.className = `vscode-${new URLSearchParams(location.search).get("theme") ?? preferred}`;

window.acquireVsCodeApi = () => ({
  getState: () => JSON.parse(sessionStorage.getItem("state")),
  setState: (state) => sessionStorage.setItem("state", JSON.stringify(state)),
  postMessage(message) {
    if (message.kind === "ready") {
      new EventSource("views").onmessage = ({ data }) => window.postMessage(JSON.parse(data), window.origin);
    } else {
      fetch("intents", { method: "POST", body: JSON.stringify(message) });
    }
  },
});
