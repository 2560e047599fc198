import fs from "node:fs";
import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/core/base/time";
import { carrying } from "../support/carrying";
import { planText, scratchHome, statuses, statusIn } from "../support/scan";
import * as t from "../support/transcript";

const FEES = "# Fees\n\n## Steps\n\n1. Mount the routes in `src/middleware.ts`\n2. Price a stay in `src/price.ts`\n";

const dated = (at, ...entries) => entries.flat(2).map((entry) => ({ ...entry, timestamp: new Date(at).toISOString() }));

function dateAhead(file) {
  const tomorrow = new Date(Date.now() + DAY);
  fs.utimesSync(file, tomorrow, tomorrow);
}

test("work and pull requests stay with their plan when the clock steps back", () => {
  const { home, file, session, edit } = carrying();
  const url = "https://github.com/acme/api/pull/7";
  session.add(dated(Date.now() - HOUR, edit("src/middleware.ts")), dated(Date.now() + HOUR, t.pullLink(url)));
  session.add(dated(Date.now() - HOUR, t.prompt("Now the fees"), t.planMode(file), t.approval(FEES, file)));
  home.plan(FEES);
  const plans = statusIn(home).plans.map((plan) => [plan.title, [statuses(plan), plan.pulls.length]]);
  expect(Object.fromEntries(plans)).toEqual({
    "Rate limiter": ["pending active pending pending", 1],
    Fees: ["pending pending", 0],
  });
});

test("a draft's file that is dated in the future does not outlast the approved text", () => {
  const home = scratchHome();
  const draft = planText("Alerts", "  Read", "  Send");
  const file = home.plan(draft);
  dateAhead(file);
  const session = home.session().add(t.prompt("Plan"), t.planMode(file), t.write(file, draft));
  expect(statusIn(home).plans).toMatchObject([{ title: "Alerts" }]);
  session.add(t.write(file, FEES), t.approval(FEES, file));
  fs.rmSync(file);
  expect(statusIn(home).plans).toMatchObject([{ title: "Fees" }]);
});

test("a file that is dated in the future does not make its plan the latest", () => {
  const { home, file } = carrying();
  dateAhead(file);
  home.session().add(t.prompt("Plan"), t.approval(FEES, home.plan(FEES, "fees")));
  expect(statusIn(home).plans.map(({ title }) => title)).toEqual(["Fees", "Rate limiter"]);
});
