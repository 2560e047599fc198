import { join } from "node:path";

function provided(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Start these tests with: npm run test:e2e`);
  return value;
}

/** What run.mjs found or made for this run. */
export const run = {
  codeServer: provided("WAYPOINT_CODE_SERVER"),
  chromium: provided("WAYPOINT_CHROMIUM"),
  vsix: provided("WAYPOINT_VSIX"),
  /** The `dist/` that was built from the working tree. */
  dist: join(provided("WAYPOINT_SCRATCH"), "package/dist"),
  scratch: provided("WAYPOINT_SCRATCH"),
  results: provided("WAYPOINT_RESULTS"),
};
