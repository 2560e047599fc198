// `npm start`: scripted sessions in a scratch folder, watched by the real tracker.
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { print } from "../../src/cli/command";
import { ScratchHome } from "../support/configDir";
import { startGitHub } from "../support/forges";
import { openPage } from "./browser";
import { openEditor } from "./editor";
import { morning } from "./morning";
import { story } from "./story";

const SCENE_MS = 5000;
/** The bundle runs from .cache/demo. */
const ROOT = resolve(__dirname, "../..");

async function main(): Promise<void> {
  const { values: flags } = parseArgs({ options: { page: { type: "boolean" } } });
  const scratch = new ScratchHome();
  process.once("exit", () => scratch.remove());
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit());

  const forge = await startGitHub();
  const editor = flags.page ? null : await openEditor(ROOT, scratch, forge);
  if (editor) {
    editor.closed.then(() => process.exit());
    print("In the new window, click Waypoint in the activity bar. Closing the window ends the demo.");
    print(`Refresh polls the forge at once. If the panel asks you to sign in, the token is ${forge.token}\n`);
  }
  const announce = editor ? print : await openPage(ROOT, scratch, forge);

  morning(scratch, forge);
  await announce("A busy morning in two repositories");
  await setTimeout(SCENE_MS);

  const scenes = story(scratch, forge);
  for (const [position, { caption, play }] of scenes.entries()) {
    play();
    await announce(`Scene ${position + 1} of ${scenes.length}: ${caption}`);
    await setTimeout(SCENE_MS);
  }
  print("That was the last scene.");
}

main().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
