import { expect, test, vi } from "vitest";
import { parsePlan } from "../../src/core/plan/parse";
import { scratchHome, windowOn } from "../support/scan";
import * as t from "../support/transcript";

vi.mock("../../src/core/plan/parse", { spy: true });

test("a fixed parser shows on an unchanged file as soon as Waypoint is upgraded", () => {
  const home = scratchHome();
  const text = "# Limiter\n\n## Context\n\n### [x] WP1: Core\n\n### [ ] WP2: Rollout\n";
  home.session().add(t.prompt("Go"), t.approval(text, home.plan(text)));
  const labels = (window) => window.status().plans[0].steps.map(({ label }) => label);

  const faultyReading = { ...parsePlan(text), steps: [] };
  parsePlan.mockReturnValue(faultyReading);
  const open = windowOn(home);
  expect(labels(open)).toEqual([]);

  parsePlan.mockRestore();
  expect(labels(windowOn(home)), "the same build trusts its cache").toEqual([]);
  expect(labels(windowOn(home, { build: "upgraded" }))).toEqual(["WP1", "WP2"]);
});
