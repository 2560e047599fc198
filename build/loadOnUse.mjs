// Libraries are two thirds of the code, and a start with a warm cache needs hardly any. Compiling them would hold up
// the editor, so each gets a file of its own, which is loaded when one of its exports is first used.

const LIBRARIES = ["chokidar", "markdown-it", "unbash", "yaml"];
const FORGES = ["github", "gitlab"];

/** The entry points of those files. */
export const APART = Object.fromEntries([
  ...LIBRARIES.map((name) => [`lib/${name}`, name]),
  ...FORGES.map((name) => [`lib/${name}`, `src/sources/forges/${name}/client.ts`]),
]);

async function standIn(library) {
  const names = Object.keys(await import(library));
  return `
    let library;
    exports.__esModule = true;
    for (const name of ${JSON.stringify(names)})
      Object.defineProperty(exports, name, { enumerable: true, get: () => (library ??= require("./lib/${library}.js"))[name] });`;
}

export const loadOnUse = {
  name: "load-on-use",
  setup(build) {
    const namespace = "stand-in";
    build.onResolve({ filter: new RegExp(`^(${LIBRARIES.join("|")})$`) }, ({ path }) => ({ path, namespace }));
    build.onLoad({ filter: /./, namespace }, async ({ path }) => ({ contents: await standIn(path) }));
    build.onResolve({ filter: /./, namespace }, ({ path }) => ({ path, external: true }));
    // The source already imports these only when they are needed.
    build.onResolve({ filter: new RegExp(`^\\./(${FORGES.join("|")})/client$`) }, ({ path }) => ({
      path: `./lib/${path.split("/")[1]}.js`,
      external: true,
    }));
  },
};
