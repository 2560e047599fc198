import fc from "fast-check";
import { expect, test } from "vitest";
import { invocationsIn, simpleCommandsIn } from "../../../src/core/shell";

const CWD = "C:\\src\\api";
const invocations = (script) => invocationsIn(script, "powershell", CWD);
const wordsOf = (script) => invocations(script).map(({ program, args }) => [program, ...args.map(({ text }) => text)]);
const linesOf = (script) =>
  simpleCommandsIn(script, "powershell").map(({ words, writesTo }) => [words.join(" "), ...writesTo].join(" > "));

test.each([
  ["git push; if ($?) { gh pr merge 4 }", ["git push", "gh pr merge 4"]],
  ["if($LASTEXITCODE -ne 0){exit 1}else{git push} npm test", ["git push", "npm test"]],
  ["git add . && git push || npm test &", ["git add .", "git push", "npm test"]],
  ['& "C:\\Program Files\\GitHub CLI\\GH.exe" pr view 4', ["gh pr view 4"]],
  ["gh pr `\r\n  merge 4 `\n  --squash\r\nnpm.cmd test", ["gh pr merge 4 --squash", "npm test"]],
  ["$pr = gh pr view 4 --json url |\n ConvertFrom-Json; $pr.url", ["gh pr view 4 --json url", "jq"]],
  ["[string]$state = (gh pr view 4).Trim()", ["gh pr view 4"]],
  ['Write-Host "Is $(gh pr view 4 -q ".state")"', ["gh pr view 4 -q .state", "echo"]],
  ["try { gh pr merge 4 2>&1 } catch [Exception] { throw $_ } finally { git pull }", ["gh pr merge 4", "git pull"]],
  ["foreach ($n in 4, 5) { gh pr view $n }", ["gh pr view $n"]],
  ["4, 5 | foreach { gh pr view $_ }", ["gh pr view $_"]],
  ["& { git push }", ["git push"]],
  ["gh pr view #4; git push", ["gh pr view"]],
  ["<# it's\ngit push #> gh pr view a#4", ["gh pr view a#4"]],
  ["function Ship { git push }; $later = { git push }; $h = @{ gh = 1 }", []],
  ["'git push'; \"git push\"; & $git push", []],
])("%j runs %j", (script, expected) => expect(wordsOf(script).map((words) => words.join(" "))).toEqual(expected));

test.each([
  ["C:\\src\\new", "C:\\src\\new", true],
  ['"C:\\src\\"', "C:\\src\\", true],
  ["'It''s $5; `n'", "It's $5; `n", true],
  ['"a ""b"" `"c`" `$5`n"', 'a "b" "c" $5\n', true],
  ["“a b”", "a b", true],
  ["--title='a b'", "--title=a b", true],
  ["a>b", "a>b", true],
  ["@'\r\nIt's \"done\"; $5 '@\r\ngit push\r\n'@", "It's \"done\"; $5 '@\r\ngit push", true],
  ["@'\n'@", "", true],
  ['@"\nFor $user\n"@', "For $user", false],
  ["--repo=$env:REPO", "--repo=$env:REPO", false],
  ["@flags", "@flags", false],
])("%j is one argument", (written, text, literal) => {
  expect(invocations(`gh ${written}`).map(({ args }) => args)).toEqual([[{ text, literal }]]);
});

test.each([
  ["cd C:\\src\\app", "C:\\src\\app"],
  ["Set-Location -ErrorAction Stop -LiteralPath '..\\my web'", "C:/src/my web"],
  ["sl \\other", "C:/other"],
  ["cd \\\\server\\share", "\\\\server\\share"],
  ['cd "$env:USERPROFILE\\web"', "~/web"],
  ["if ($?) { cd web }", "C:/src/api/web"],
  ["Push-Location web; Pop-Location", CWD],
  ["cd (git rev-parse --show-toplevel)", CWD],
  ["cd $folder; cd web", null],
  ["cd -", null],
  ["Pop-Location", null],
])("after %s, the folder is %s", (script, cwd) => expect(invocations(`${script}; gh`).at(-1).cwd).toBe(cwd));

test.each([
  ["$env:GH_REPO = 'x/y'", { GH_REPO: "x/y" }],
  ['$Env:gh_repo="x/y"', { GH_REPO: "x/y" }],
  ['$env:GH_REPO = "x/$name"', { GH_REPO: null }],
  ["$env:GH_REPO = 'x/' + 'y'", { GH_REPO: null }],
  ["$env:GH_REPO += 'y'", { GH_REPO: null }],
  ["$env:GH_REPO = hostname", { GH_REPO: null }],
  ["$env:GH_REPO = 'x/y'; $env:GH_REPO = $null", {}],
  ["$env:GH_REPO = 'x/y'; Remove-Item Env:\\GH_REPO", {}],
  ["$GH_REPO = 'x/y'", {}],
])("after %s, the environment is %j", (script, env) => {
  expect(Object.fromEntries(invocations(`${script}; gh`).at(-1).env)).toEqual(env);
});

test.each([
  ["npm test 2>&1 | Select-Object -Last 5", ["npm test", "jq"]],
  ["npm test 2>$null >> logs\\test.txt", ["npm test > logs\\test.txt"]],
  ["'x' > docs\\a.md", ["echo > docs\\a.md"]],
  ["Set-Content -Encoding utf8 docs\\a.md 'See src/b.ts'", ["tee docs\\a.md"]],
  ["New-Item -ItemType Directory -Force tests", ["touch tests"]],
  ["Copy-Item -Destination b.ts a.ts -Force", ["cp a.ts b.ts"]],
  ["remove-item -Recurse -Confirm:$false dist, out, lib", ["rm dist, out, lib"]],
])("%s is read as %j", (script, expected) => expect(linesOf(script)).toEqual(expected));

test.each(["git push; if ($?) { gh", "git push; gh 'a", "git push; gh @'\na", "git push )", "git push; (gh }"])(
  "%j runs nothing, though its start can be read",
  (script) => {
    expect(invocations(script)).toEqual([]);
    expect(linesOf(script)[0]).toBe("git push");
  },
);

test.each([
  ["length", `gh ${"a".repeat(100_000)}`],
  ["nesting", `${"(".repeat(40_000)}gh${")".repeat(40_000)}`],
  ["statements", "gh;".repeat(1001)],
])("a script past the limit of %s runs nothing", (_, script) => expect(invocations(script)).toEqual([]));

const SCRAPS = [
  ..."(){}[]'\"`$@&|;#<>=. \n\r\\“’",
  "@'\n",
  "\n'@",
  "$(",
  "<#",
  "#>",
  "2>&1",
  "$env:A=",
  "if",
  "cd ",
  "gh",
];
const scraps = fc.array(fc.constantFrom(...SCRAPS), { maxLength: 60, size: "max" }).map((parts) => parts.join(""));
const anyText = fc.oneof(scraps, fc.string({ unit: "binary" }));

test("whatever follows a command's line, the command is read and nothing throws", () => {
  fc.assert(
    fc.property(anyText, (text) => {
      expect(linesOf(`git push\n${text}`)[0]).toBe("git push");
      expect([["git", "push"], undefined]).toContainEqual(wordsOf(`git push\n${text}`)[0]);
    }),
  );
});

test("any text that is quoted stays one argument, and runs nothing", () => {
  const quotings = [(text) => `'${text.replace(/['‘’]/g, "$&$&")}'`, (text) => `"${text.replace(/["“”`$]/g, "`$&")}"`];
  fc.assert(
    fc.property(anyText, fc.constantFrom(...quotings), (text, quoted) => {
      expect(wordsOf(`if ($?) { gh ${quoted(text)} 4 }`)).toEqual([["gh", text, "4"]]);
    }),
  );
});
