import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [
    {
      name: "markdown-as-text",
      transform: (text, id) => (id.endsWith(".md") ? `export default ${JSON.stringify(text)}` : null),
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
