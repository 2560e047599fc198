/** A hash of the code that reads and derives, which the build fills in. */
declare const READER_VERSION: string | null;

/** The bundler turns a Markdown file into its text. */
declare module "*.md" {
  const text: string;
  export default text;
}

/** The build compiles `name.wasm` from the AssemblyScript in `name.ts`. */
declare module "*.wasm" {
  const binary: Uint8Array;
  export default binary;
}

/** Node has it, but TypeScript declares it only along with the DOM. */
declare namespace WebAssembly {
  class Module {
    constructor(binary: Uint8Array);
  }
  class Instance<Exports> {
    constructor(module: Module);
    readonly exports: Exports;
  }
}
