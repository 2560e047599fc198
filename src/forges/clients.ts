import type { ForgeKind } from "../core/pulls/reference";
import type { ForgeClient } from "./forge";
import * as github from "./github/client";
import * as gitlab from "./gitlab/client";

export const FORGE_CLIENTS: Record<ForgeKind, ForgeClient> = { github, gitlab };
