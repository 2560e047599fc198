import type { ForgeKind } from "../core/pulls/conventions/conventions";
import type { Forge } from "./forge";
import { github } from "./github/github";
import { gitlab } from "./gitlab/gitlab";

export const FORGES: Record<ForgeKind, Forge> = { github, gitlab };
