import type { ForgeKind } from "../../core/pulls/reference";
import type { FetchPulls } from "./forge";

// Each library takes tens of milliseconds to load, and most people need one at most.
const FORGES: Record<ForgeKind, () => Promise<{ fetchPulls: FetchPulls }>> = {
  github: () => import("./github/fetch"),
  gitlab: () => import("./gitlab/fetch"),
};

export const fetchPulls: FetchPulls = async (connection, pulls) =>
  (await FORGES[connection.host.kind]()).fetchPulls(connection, pulls);
