/** esbuild's options for all that runs on Node: the product, the demo, the tests' command line and the benchmarks. */
export const NODE_BUNDLE = {
  bundle: true,
  platform: "node",
  format: "cjs",
  target: "node20",
  logLevel: "warning",
  loader: { ".md": "text" },
};
