import fs from "node:fs";
import { expect, test } from "vitest";
import { contributes } from "../../package.json";
import { DEFAULT_OPTIONS } from "../../src/core/plan/options";
import { optionsPath, syncSettings } from "../../src/store/options";
import { put } from "../support/configDir";
import { scratchHome } from "../support/scan";

const GATE = { gate: { appended: true } };

test.each([
  [
    "a new setting joins the rest",
    { ...GATE, x: 1 },
    {},
    { "gate.oversize": true },
    { gate: { appended: true, oversize: true }, x: 1 },
  ],
  ["a changed setting wins", { sizeLimit: 7 }, { sizeLimit: 5 }, { sizeLimit: 6 }, { sizeLimit: 6 }],
  ["a later edit of the file stands", { sizeLimit: 7 }, { sizeLimit: 5 }, { sizeLimit: 5 }, { sizeLimit: 7 }],
  ["a reset takes its value away", GATE, { "gate.appended": true }, {}, { gate: {} }],
  ["a reset leaves another value", { sizeLimit: 7 }, { sizeLimit: 5 }, {}, { sizeLimit: 7 }],
  ["a lost option comes back", {}, { sizeLimit: 5 }, { sizeLimit: 5 }, { sizeLimit: 5 }],
])("%s", (_, file, before, now, expected) => {
  const { configDir } = scratchHome();
  const path = put(optionsPath(configDir), `\ufeff${JSON.stringify(file)}\r\n`);
  syncSettings(configDir, before, now);
  expect(JSON.parse(fs.readFileSync(path, "utf8").trim())).toEqual(expected);
});

test.each([
  ["{ oops", 5, "not valid JSON"],
  ['{"version":2}', 5, "newer Waypoint"],
  ["{}", 0, "sizeLimit must be 1 or more"],
])("%s stays as it is with a limit of %d", (text, sizeLimit, cause) => {
  const { configDir } = scratchHome();
  const path = put(optionsPath(configDir), text);
  expect(() => syncSettings(configDir, {}, { sizeLimit })).toThrow(cause);
  expect(fs.readFileSync(path, "utf8")).toBe(text);
});

test("no setting, no file", () => {
  const { configDir } = scratchHome();
  syncSettings(configDir, {}, {});
  expect(fs.readdirSync(configDir)).toEqual([]);
});

test("every option is a setting with the same default, which a workspace cannot set", () => {
  const { version: _, sizeLimit, gate, ...rest } = DEFAULT_OPTIONS;
  const defaults = [
    ["plans.sizeLimit", sizeLimit],
    ...Object.entries(rest).map(([name, value]) => [`companion.${name}`, value]),
    ...Object.entries(gate).map(([rule, value]) => [`companion.gate.${rule}`, value]),
  ];
  for (const [name, value] of defaults)
    expect(contributes.configuration.properties[`waypoint.${name}`]).toMatchObject({
      default: value,
      scope: "machine",
    });
});
