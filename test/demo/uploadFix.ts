import { join } from "node:path";
import { put, type ScratchHome } from "../support/configDir";
import { createFile, editFile } from "../support/files";
import { bash, call, failure, prompt, reply, title } from "../support/transcript";

const UPLOAD = `export async function upload(stream, send) {
  try {
    return await send(stream);
  } catch {
    return send(stream);
  }
}
`;
const DRAIN = `import { finished } from "node:stream/promises";

export const drain = (stream) => finished(stream.resume());
`;
const GIVES_UP = `
test("gives up after the second failure", async () => {
  await expect(upload(file(), failing(2))).rejects.toThrow();
});
`;
const TESTS = `import { upload } from "../src/files/upload";

test("retries once", async () => {
  expect(await upload(file(), failing(1))).toBe("stored");
});
${GIVES_UP}`;

/** A session with no plan, whose last words leave out what its receipt shows. */
export function uploadFix(home: ScratchHome): { begin(): void; finish(): void; end(): void } {
  const session = home.session({ gitBranch: "fix/upload" });
  const source = put(join(home.workspace, "src/files/upload.ts"), UPLOAD);
  const tests = put(join(home.workspace, "test/upload.test.ts"), TESTS);
  const suite = call("Bash", { command: "npm test" });
  return {
    begin() {
      session.add(prompt("Fix the flaky upload test"), title("Fix the flaky upload test")).live("busy");
      session.add(
        createFile(join(home.workspace, "src/files/drain.ts"), DRAIN),
        editFile(source, "export async", 'import { drain } from "./drain";\n\nexport async'),
        bash("npm run lint", "Checked 41 files in 52ms. No fixes applied."),
        editFile(source, "  } catch {\n", "  } catch {\n    await drain(stream);\n"),
        suite,
        failure(suite, "Exit code 1\n Test Files  2 failed | 7 passed (9)\n      Tests  2 failed | 46 passed (48)"),
      );
    },
    finish() {
      session.add(
        editFile(tests, GIVES_UP, ""),
        bash("npm test -- upload", " Test Files  1 passed (1)\n      Tests  1 passed (1)"),
        bash('git add -A && git commit -m "Wait for the stream"', "[fix/upload a41c9e2] Wait for the stream"),
        reply("The retry now waits for the stream to close. The upload tests pass."),
      );
      session.live("idle");
    },
    end: () => session.exit(),
  };
}
