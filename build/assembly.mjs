// An import of `name.wasm` gives the bytes that the AssemblyScript in `name.ts` compiles to.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

const FLAGS = ["-O3", "--runtime", "stub", "--enable", "simd", "--use", "abort="];
const CACHE = resolve(import.meta.dirname, "../node_modules/.cache/assembly");

const sourceOf = (path) => path.replace(/\.wasm$/, ".ts");

/** The JavaScript of that import. Compiling takes seconds, so the result is kept. */
export async function moduleOf(path) {
  const source = readFileSync(sourceOf(path), "utf8");
  const kept = resolve(CACHE, createHash("sha256").update(`${FLAGS}${source}`).digest("hex"));
  if (existsSync(kept)) return readFileSync(kept, "utf8");
  const { default: asc } = await import("assemblyscript/asc");
  let module;
  const writeFile = (_, binary) => {
    module = `export default Buffer.from("${Buffer.from(binary).toString("base64")}", "base64");`;
  };
  const { error } = await asc.main([sourceOf(path), "--outFile", path, ...FLAGS], {
    stderr: process.stderr,
    writeFile,
  });
  if (error) throw error;
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(kept, module);
  return module;
}

export const assembly = {
  name: "assembly",
  setup(build) {
    const namespace = "assembly";
    build.onResolve({ filter: /\.wasm$/ }, ({ path, resolveDir }) => ({ path: resolve(resolveDir, path), namespace }));
    build.onLoad({ filter: /./, namespace }, async ({ path }) => ({
      contents: await moduleOf(path),
      watchFiles: [sourceOf(path)],
    }));
  },
};
