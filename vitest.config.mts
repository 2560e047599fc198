import { resolve } from "node:path";
import { defineConfig } from "vitest/config";
import { moduleOf } from "./build/assembly.mjs";

/** Keeps Vite's own handling of WebAssembly away. */
const AS_SCRIPT = ".assembly.js";

export default defineConfig({
  plugins: [
    {
      name: "markdown-as-text",
      transform: (text, id) => (id.endsWith(".md") ? `export default ${JSON.stringify(text)}` : null),
    },
    {
      name: "assembly",
      enforce: "pre",
      resolveId: (path, importer) => (path.endsWith(".wasm") ? `${resolve(importer, "..", path)}${AS_SCRIPT}` : null),
      load: (id) => (id.endsWith(AS_SCRIPT) ? moduleOf(id.slice(0, -AS_SCRIPT.length)) : null),
    },
  ],
  test: {
    include: ["test/**/*.test.{ts,tsx}"],
    exclude: ["test/e2e/**"],
    globalSetup: ["test/support/cli.ts"],
    setupFiles: ["test/support/seed.ts"],
    // The default leaves one core free, which on two cores doubles the time.
    maxWorkers: "100%",
    testTimeout: 60_000,
  },
});
