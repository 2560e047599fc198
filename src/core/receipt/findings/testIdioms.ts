// How tests, assertions and skips are written. Each pattern reads one trimmed line.
import { isComment } from "./netLines";

const NAMED_TESTS = [
  // JavaScript, RSpec, Minitest, Pest, Quick
  /^[xf]?(?:it|test|specify|scenario|Deno\.test)(?:\.(?!describe|step|before|after|use)\w+)*[( ] ?(["'`])(?<name>.+?)\1/,
  // Go
  /^func (?:\(\w+ \*?\w+\) )?(?<name>(?:Test(?!Main\()|Fuzz)\w*)\(/,
  // Python, Minitest, XCTest, PHPUnit
  /^(?:(?:async|public|final) )*(?:def|func|function) (?<name>test\w+)/,
];
/** JUnit, xUnit, NUnit, MSTest, Rust, PHPUnit and Swift Testing mark the function that follows. */
const TEST_MARK =
  /^(?:@(?:Parameterized|Repeated)?Test\b|\[(?:Fact|Theory|Test|TestCase|TestCaseSource|TestMethod|DataTestMethod)\b|#\[(?:\w+::)?(?:test|rstest|Test)\b|(?:\/\*)?\* @test\b)/;
const FUNCTION = /\b(?:fn|func|fun|function|void|Task|def) (`[^`]+`|\w+)/;
const FIXTURE = /^@(?:\w+\.)?fixture\b/;
const MARK_REACH = 6;
const SUITE = /^(?:(?:x|test\.|RSpec\.)?(?:describe|context|suite)(?:\.\w+)*[( ]|t\.Run\(|(?:\w+ )*class \w)/;

/** The name of the test that starts at a line. */
export function testNameAt(lines: readonly { text: string }[], index: number): string | undefined {
  const text = lines[index]?.text ?? "";
  if (TEST_MARK.test(text)) {
    const named = lines.slice(index, index + MARK_REACH).map((line) => FUNCTION.exec(line.text)?.[1]);
    return named.find(Boolean);
  }
  if (FIXTURE.test(lines[index - 1]?.text ?? "")) return undefined;
  for (const pattern of NAMED_TESTS) {
    const name = pattern.exec(text)?.groups?.name;
    if (name !== undefined) return name;
  }
  return undefined;
}

export const functionNameIn = (text: string): string | undefined => FUNCTION.exec(text)?.[1];

export const suiteNameIn = (text: string): string | undefined =>
  SUITE.test(text) ? /(?<=["'`]).+?(?=["'`])|(?<=class )\w+/.exec(text)?.[0] : undefined;

const ASSERTION =
  /\b(?:expect(?:\.soft)?[( ]|(?:debug_)?assert\w*[ (.!]|Assert\w*\.|XCTAssert|XCTFail|refute\w*[ (]|require\.[A-Z]|t\.(?:Error|Fatal)f?\(|pytest\.raises|is_expected\b|verify\(|andExpect\w*\(|expectException\w*\()|#(?:expect|require)\(|\.[sS]hould\w*[ (.]/;

const ALWAYS_HOLDS =
  /^(?:assert true|(?:[\w$]+(?:\.|->))?(?:assert(?:_?true|!|\.ok)?|Assert\.(?:Is)?True|XCTAssert(?:True)?|#expect)\(true\)|expect\(true\)\.toBe(?:\(true\)|Truthy\(\)));?(?: +(?:#|\/\/).*)?$/i;
const HELPER_CALL = /(?:assert|expect(?!ed)|verify|check|ensure|validate|should|must)\w{0,80}!?\(/i;

export const isAssertion = (text: string): boolean =>
  ASSERTION.test(text) &&
  !ALWAYS_HOLDS.test(text) &&
  (!isComment(text) || /^#(?:expect|require)/.test(text)) &&
  // An import, and Rust's `Result::expect`.
  !/^(?:import|from|using|use) |\.expect\("/.test(text);

/** Also the call of a helper that, by its name, may assert. */
export const mayAssert = (text: string): boolean =>
  isAssertion(text) || (HELPER_CALL.test(text) && !isComment(text) && !ALWAYS_HOLDS.test(text));

/** Skips that stand on the test's own line, on a line before it, in its body, and at the top of its file. */
export const SKIPS = {
  own: /^(?:x(?:it|test|describe|context|specify|scenario)\b|(?:it|test|describe|context|suite)(?:\.\w+)?\.(?:skip|todo|fixme|failing)\((?=["'`]))|^(?:it|test|describe|context)\b.*[,{] ?(?::skip\b|skip: (?:true|["']))|^\[(?:Fact|Theory)\(.*Skip ?=|^\[Test\w*, ?(?:Ignore|Explicit)\b|^@Test\(.*(?:\.disabled\(|enabled ?= ?false)/,
  before:
    /^(?:@(?:pytest\.mark\.(?:skip|xfail)|unittest\.(?:skip|expectedFailure)|skip|(?:org\.[a-z.]+)?(?:Disabled|Ignore))\b|#\[ignore\b|\[(?:Ignore|Explicit)\b)/,
  inside:
    /^(?:(?:t|s\.T\(\))\.Skip(?:f|Now)?\(|pytest\.(?:skip|xfail)\(|self\.skipTest\(|(?:this|test|t)\.(?:skip|fixme)\((?:true\b|\))|(?:skip|pending)(?:$|[ (]["'])|\$this->markTest(?:Skipped|Incomplete)\(|throw XCTSkip\(|Assert\.(?:Ignore|Inconclusive)\()/,
  file: /^pytestmark ?= ?\[?pytest\.mark\.skip\b|^pytest\.skip\(.*allow_module_level/,
};
