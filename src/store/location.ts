import { join } from "node:path";

export const storeFolder = (configDir: string): string => join(configDir, "waypoint");
