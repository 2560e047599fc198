import type { Registration } from "../../session/registry";

const PLACES: Record<Registration["driver"], string> = {
  background: "in the background",
  vscode: "in Claude Code's own panel",
  editor: "in another app",
  program: "under a script, which alone can answer it",
  terminal: "in a terminal outside this window",
};

/** Where a session runs that is in none of this window's terminals. `underEditor`: this editor is its ancestor. */
export function sessionLocation({ verified, driver, cwd, pid }: Registration, underEditor: boolean): string {
  if (!verified) return `That session runs in a container or on another machine, in ${cwd}.`;
  const place = driver === "terminal" && underEditor ? "in a terminal of another window" : PLACES[driver];
  return `That session runs ${place}. It is process ${pid}, in ${cwd}.`;
}
