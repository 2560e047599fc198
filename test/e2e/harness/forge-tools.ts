import type { LoopbackForge } from "../../support/forges";
import { type Home, shellQuote } from "./home";

/** The numbers that `gh pr create` and `glab mr create` answer with. */
export const CREATED = { github: 41, gitlab: 12 };

/** A program that prints a fixed line for each known start of its arguments, and fails for any other. */
function standIn(lines: Record<string, string>): string {
  const cases = Object.entries(lines).map(([args, line]) => `${shellQuote(args)}*) echo ${shellQuote(line)} ;;`);
  return ['case "$*" in', ...cases, '*) echo "The stand-in does not know: $*" >&2; exit 1 ;;', "esac"].join("\n");
}

/** Puts a `gh` and a `glab` on the PATH that are signed in to the loopback forges and to no other. */
export function installForgeTools(home: Home, github: LoopbackForge, gitlab: LoopbackForge): void {
  home.install(
    "gh",
    standIn({
      [`auth token --hostname ${github.host.host}`]: github.token,
      "pr create": github.urlOf(CREATED.github),
    }),
  );
  home.install(
    "glab",
    standIn({
      [`config get token --host ${gitlab.host.host}`]: gitlab.token,
      "mr create": gitlab.urlOf(CREATED.gitlab),
    }),
  );
}
