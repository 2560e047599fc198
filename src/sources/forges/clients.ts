import type { ForgeKind } from "../../core/pulls/reference";
import type { ForgeClient } from "./forge";

// Each library takes tens of milliseconds to load, and most people need one at most.
export const LOAD_CLIENT: Record<ForgeKind, () => Promise<ForgeClient>> = {
  github: () => import("./github/client"),
  gitlab: () => import("./gitlab/client"),
};
