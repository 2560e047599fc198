/** esbuild copies every member of the `vscode` module for each file that imports it. This has it done once. */
export const oneVscode = {
  name: "one-vscode",
  setup(build) {
    const namespace = "one-vscode";
    build.onResolve({ filter: /^vscode$/ }, ({ path, kind, namespace: from }) =>
      from === namespace || kind === "dynamic-import" ? { path, external: true } : { path, namespace },
    );
    build.onLoad({ filter: /./, namespace }, () => ({ contents: 'export * from "vscode";' }));
  },
};
