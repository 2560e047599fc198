// Compiling all the code at once would hold up the editor, and a start with a warm cache needs little of it. So some
// parts get a file of their own, which is loaded when it is needed.
import { resolve } from "node:path";

/** Loaded when one of their exports is first used. */
const LIBRARIES = ["atomically", "chokidar", "markdown-it", "unbash", "yaml"];
const NODE_MODULES = ["node:child_process"];

/** Loaded by the source's own `import()`. */
export const EXTENSION_PARTS = Object.fromEntries(
  ["reading", "showing", "commanding", "editing"].map((name) => [name, `src/extension/stages/${name}.ts`]),
);
const FORGES = {
  "lib/github": "src/sources/forges/github/client.ts",
  "lib/gitlab": "src/sources/forges/gitlab/client.ts",
};

export const LIBRARY_PARTS = { ...Object.fromEntries(LIBRARIES.map((name) => [`lib/${name}`, name])), ...FORGES };

const PART_BY_SOURCE = new Map(
  Object.entries({ ...EXTENSION_PARTS, ...FORGES }).map(([name, source]) => [resolve(source), name]),
);

async function standIn(name) {
  const path = LIBRARIES.includes(name) ? `./lib/${name}.js` : name;
  return `
    let library;
    exports.__esModule = true;
    for (const name of ${JSON.stringify(Object.keys(await import(name)))})
      Object.defineProperty(exports, name, { enumerable: true, get: () => (library ??= require("${path}"))[name] });`;
}

export const loadOnUse = {
  name: "load-on-use",
  setup(build) {
    const namespace = "stand-in";
    const lazy = new RegExp(`^(${[...LIBRARIES, ...NODE_MODULES].join("|")})$`);
    build.onResolve({ filter: /./, namespace }, ({ path }) => ({ path, external: true }));
    build.onResolve({ filter: lazy }, ({ path }) => ({ path, namespace }));
    build.onLoad({ filter: /./, namespace }, async ({ path }) => ({ contents: await standIn(path) }));
    build.onResolve({ filter: /^\./ }, ({ path, resolveDir, kind }) => {
      const part = kind === "dynamic-import" && PART_BY_SOURCE.get(resolve(resolveDir, `${path}.ts`));
      return part ? { path: `./${part}.js`, external: true } : undefined;
    });
  },
};
