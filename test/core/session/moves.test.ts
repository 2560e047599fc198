import { expect, test } from "vitest";
import { movesBy } from "../../../src/core/session/moves";

const moves = (command, { shell = "bash", cwd = "/r", kind = "done", output = "" } = {}) =>
  movesBy({ kind: "run", shell, command }, { kind, output }, cwd)
    .map(({ from, to }) => (to ? `${from}>${to}` : from))
    .join(" ");

test.each([
  ["rm -rf a.ts 'b c' ../d /e/", "/r/a.ts /r/b c /d /e"],
  ["cd src && git rm -q a.ts; rm -- -b", "/r/src/a.ts /r/src/-b"],
  ["cd /r/src/ && rm a.ts ../b.ts", "/r/src/a.ts /r/b.ts"],
  ["cd / && rm a.ts ../b.ts", "/a.ts /b.ts"],
  ["cd /r/src/../lib && rm a.ts", "/r/lib/a.ts"],
  ["git -C lib mv a.ts b.ts", "/r/lib/a.ts>/r/lib/b.ts"],
  ["mv a b lib", "/r/a>/r/lib/a /r/b>/r/lib/b"],
  ["mv -t lib a", "/r/a>/r/lib/a"],
  ["mv a.ts lib; mv b lib/; mv old new", "/r/a.ts>/r/lib/a.ts /r/b>/r/lib/b /r/old>/r/new"],
  ["mkdir lib && mv a lib", "/r/a>/r/lib/a"],
  ["rm *.log", "/r/*.log"],
  ["git rm --cached a; git mv -n a b; docker rm a; echo rm a", ""],
  ["rm $FILE; cd $DIR; rm a", ""],
  ["if [ -f a ]; then rm a; fi", ""],
  ["echo 1 > t.js; node t.js; rm t.js", ""],
])("%s", (command, expected) => expect(moves(command)).toBe(expected));

test.each([
  ["Remove-Item -Recurse -Force src\\a.ts, b.ts", "C:/r/src/a.ts C:/r/b.ts"],
  ["Move-Item -Path a.ts -Destination D:\\b.ts", "C:/r/a.ts>D:/b.ts"],
  ["Rename-Item src\\a.ts b.ts", "C:/r/src/a.ts>C:/r/src/b.ts"],
  ["Remove-Item a.ts -WhatIf", ""],
  ["Remove-Item Env:CI", ""],
])("%s", (command, expected) => expect(moves(command, { shell: "powershell", cwd: "C:\\r" })).toBe(expected));

test("only what ran counts", () => {
  expect(moves("rm a.ts && npm test", { kind: "failed" })).toBe("/r/a.ts");
  expect(moves("npm test && rm a.ts", { kind: "failed" })).toBe("");
  expect(moves("rm a.ts", { kind: "failed" })).toBe("");
  expect(moves("rm a.ts b.ts; ls", { output: "rm: cannot remove 'a.ts': No such file" })).toBe("/r/b.ts");
});
