import { describe, expect, test } from "vitest";
import { create, edit, findingsOf, messagesOf, move, overwrite, remove, run } from "./work";

const [findings, messages] = [findingsOf("tests-weakened"), messagesOf("tests-weakened")];

// A file, a test in it, its assertion, and what skips it.
const IDIOMS = [
  ["upload.test.ts", 'it("NAME", () => {\n  go();\n  expect(a).toBe(1);\n});', "expect(a)", ["it(", "it.skip("]],
  ["test_upload.py", "def test_NAME():\n    go()\n    assert a == 1", "assert", ["def", "@pytest.mark.skip\ndef"]],
  [
    "upload_test.go",
    "func TestNAME(t *testing.T) {\n\tgo1()\n\trequire.True(t, a)\n}",
    "require",
    ["\tgo1", '\tt.Skip("flaky")\n\tgo1'],
  ],
  ["tests/upload.rs", "#[test]\nfn NAME() {\n    go();\n    assert!(a);\n}", "assert!", ["fn", "#[ignore]\nfn"]],
  [
    "UploadTest.java",
    "  @Test\n  void NAME() {\n    go();\n    assertTrue(a);\n  }",
    "assertTrue",
    ["  @Test", "  @Disabled\n  @Test"],
  ],
  [
    "UploadTests.cs",
    "  [Fact]\n  public void NAME() {\n    Go();\n    Assert.True(a);\n  }",
    "Assert.",
    ["[Fact]", '[Fact(Skip = "flaky")]'],
  ],
  ["upload_spec.rb", '  it "NAME" do\n    go\n    expect(a).to eq 1\n  end', "expect(a)", ["it ", "xit "]],
  [
    "UploadTest.php",
    "  public function testNAME() {\n    go();\n    $this->assertTrue($a);\n  }",
    "assertTrue",
    ["    go", "    $this->markTestSkipped();\n    go"],
  ],
  [
    "UploadTests.swift",
    "  func testNAME() throws {\n    go()\n    XCTAssertTrue(a)\n  }",
    "XCTAssert",
    ["    go", '    throw XCTSkip("flaky")\n    go'],
  ],
] as const;

describe.each(IDIOMS)("in %s", (name, template, assertion, [from, to]) => {
  const base = name.replace("tests/", "");
  const [kept, other] = [template.replace("NAME", "Sends"), template.replace("NAME", "Retries")];
  const withOther = (text) => `${kept}\n\n${text}`;
  const both = withOther(other);

  test("a removed test, until it is put back", () => {
    expect(messages(edit(name, both, kept))).toEqual([`1 test was removed from ${base}`]);
    expect(messages(edit(name, both, kept), edit(name, kept, both))).toEqual([]);
  });

  test("a test that a subagent's Write left out, where the old text is known", () => {
    expect(messages(overwrite(name, both), overwrite(name, kept))).toEqual([`1 test was removed from ${base}`]);
    expect(messages(overwrite(name, kept))).toEqual([]);
  });

  test("a skipped test, until it runs again", () => {
    const skipped = withOther(other.replace(from, to));
    expect(messages(edit(name, both, skipped))).toEqual([`1 test was skipped in ${base}`]);
    expect(messages(edit(name, both, skipped), edit(name, skipped, both))).toEqual([]);
  });

  test("a removed assertion", () => {
    const gutted = withOther(
      other
        .split("\n")
        .filter((line) => !line.includes(assertion))
        .join("\n"),
    );
    expect(messages(edit(name, both, gutted))).toEqual([`1 assertion was removed from ${base}`]);
  });

  test("not a test that is new, renamed or moved", () => {
    expect(messages(edit(name, kept, both), edit(name, both, kept))).toEqual([]);
    expect(messages(create(name, both), edit(name, both, kept))).toEqual([]);
    expect(messages(edit(name, kept, withOther(other.replace(from, to))))).toEqual([]);
    expect(messages(edit(name, both, both.replace("Retries", "Repeats")))).toEqual([]);
    expect(messages(edit(name, both, kept), create(`other/${name}`, other))).toEqual([]);
    expect(messages(edit(name, both, kept), run(`cat >> other/${name} <<'EOF'\n${other}\nEOF`))).toEqual([]);
  });
});

const FILE = "src/upload.test.ts";
const KEPT = 'it("sends", () => {\n  expect(send()).toBe(1);\n});';
const BOTH = `${KEPT}\nit("waits longer", () => {\n  expect(backOff(2)).toBe(4);\n});`;
const CODE = "export function backOff(n) {\n  return n * n;\n}";
const removal = edit(FILE, BOTH, KEPT);

test("it names the test, opens the diff, and keeps its key as work goes on", () => {
  const [finding] = findings(removal);
  expect(finding).toMatchObject({ proof: "waits longer", show: { kind: "change", path: `/repo/${FILE}` } });
  expect(findings(removal, edit(FILE, KEPT, `// Uploads\n${KEPT}`))).toEqual([finding]);
});

test("not when the code went too, unless that only moved", () => {
  const cut = edit("src/retry.ts", CODE, "");
  expect(messages(removal, cut)).toEqual([]);
  expect(messages(removal, remove("src/upload.ts"))).toEqual([]);
  expect(messages(removal, cut, create("src/wait.ts", CODE))).toHaveLength(1);
});

test("a deleted file of tests, unless it was new, moved, replaced or lost its code", () => {
  expect(messages(remove(FILE))).toEqual(["upload.test.ts was deleted"]);
  expect(messages(create(FILE, BOTH), remove(FILE))).toEqual([]);
  expect(messages(run(`cat > ${FILE} <<EOF`), remove(FILE))).toEqual([]);
  expect(messages(move(FILE, "test/upload.test.ts"))).toEqual([]);
  expect(messages(remove(FILE), create("test/sending.test.ts", BOTH))).toEqual([]);
  expect(messages(remove(FILE), remove("src/upload.ts"))).toEqual([]);
});

test("not a changed assertion, or a skip under a condition", () => {
  expect(messages(edit(FILE, BOTH, BOTH.replace("toBe(4)", "toBe(5)")))).toEqual([]);
  const go = "func TestSends(t *testing.T) {\n\tsend()\n}";
  expect(messages(edit("a_test.go", go, go.replace("\tsend", "\tif short {\n\t\tt.Skip()\n\t}\n\tsend")))).toEqual([]);
});

test("a test that is commented out is removed", () => {
  const commented = KEPT + BOTH.slice(KEPT.length).replaceAll("\n", "\n// ");
  expect(messages(edit(FILE, BOTH, commented))).toEqual(["1 test was removed from upload.test.ts"]);
});

test("CRLF reads the same", () => {
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  expect(findings(edit(FILE, crlf(BOTH), crlf(KEPT)))).toEqual(findings(removal));
});

test("a secret in an assertion is masked", () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const [finding] = findings(edit(FILE, KEPT.replace("\n", `\n  expect(key).toBe("${token}");\n`), KEPT));
  expect(finding.proof).toBe('expect(key).toBe("***");');
});

test.each(["test/probe*.test.ts", "test/probes"])("removing the work's own tests as %s weakens none", (removed) => {
  const probe = removed.includes("*") ? "test/probe1.test.ts" : "test/probes/a.test.ts";
  const work = [create(probe, 'it("probes", () => {});'), remove(removed)];
  expect([...messages(...work), ...messagesOf("tests-never-run")(...work)]).toEqual([]);
});

const PYTHON = [
  "test_a.py",
  'import pytest\n\ndef test_a():\n    """Adds.\n\n    More.\n    """\n    assert add(1, 2) == 3\n\n@pytest.mark.parametrize(\n    "a",\n    [1, 2],\n)\ndef test_b(a):\n    assert ok(a)\n\n@pytest.fixture\ndef test_client():\n    return 1',
];
const JAVA_TEST = "  @Test\n  void removes() {\n    assertEquals(0, size());\n  }";
const JAVA = ["CartTest.java", `class CartTest {\n${JAVA_TEST}\n}`];
const CSHARP = ["Shop.Tests/UnitTest1.cs", "  [Test]\n  public void Adds()\n  {\n    Assert.That(a);\n  }"];
const NUNIT_CASES = CSHARP.map((text) => text.replace("[Test]", "[TestCase(1)]\n  [TestCase(2)]"));
const RUBY = ["cart_spec.rb", 'describe "Cart" do\n  it "adds" do\n    expect(a).to eq 1\n  end\nend'];
const PHP = ["CartTest.php", "  public function testAdds() {\n    $this->assertFalse(add());\n  }"];

test.each([
  [PYTHON, "pytest\n", '$&pytestmark = pytest.mark.skip(reason="flaky")\n', "All of test_a.py was skipped"],
  [PYTHON, "@pytest.mark.p", "@pytest.mark.skip\n$&", "1 test was skipped in test_a.py"],
  [PYTHON, "def test_a", '@pytest.mark.skip(\n    "a"\n    "b"\n)\n$&', "1 test was skipped in test_a.py"],
  [PYTHON, "    assert add", '    pytest.skip("later")\n$&', "1 test was skipped in test_a.py"],
  [PYTHON, "add(1, 2) == 3", "True", "1 assertion was removed from test_a.py"],
  [JAVA, "assertEquals(0, size())", "assertTrue(true)", "1 assertion was removed from CartTest.java"],
  [JAVA, JAVA_TEST, "  /*\n$&\n  */", "1 test was removed from CartTest.java"],
  [JAVA, "  @Test", "  @org.junit.jupiter.api.Disabled\n$&", "1 test was skipped in CartTest.java"],
  [CSHARP, "[Test]", '[Test, Ignore("flaky")]', "1 test was skipped in UnitTest1.cs"],
  [NUNIT_CASES, "  [TestCase(1)]", '  [Ignore("flaky")]\n$&', "1 test was skipped in UnitTest1.cs"],
  [CSHARP, "    Assert", "    Assert.Ignore();\n$&", "1 test was skipped in UnitTest1.cs"],
  [RUBY, "    expect", '    skip "fails if slow"\n$&', "1 test was skipped in cart_spec.rb"],
])("a test is weakened, until that is undone (%#)", ([name, text], from, to, message) => {
  const weakened = text.replace(from, to);
  expect(messages(edit(name, text, weakened))).toEqual([message]);
  expect(messages(edit(name, text, weakened), edit(name, weakened, text))).toEqual([]);
});

test.each([
  ["a skip with a condition after it", RUBY, "    expect", '    skip "needs Redis" unless ENV["REDIS"]\n$&'],
  ["a new pending example", RUBY, "  it", '  pending "removes"\n$&'],
  ["a file's skip under a condition", PYTHON, "pytest\n", "$&pytestmark = pytest.mark.skipif(WINDOWS)\n"],
  ["a skip in an except", PYTHON, "    assert add", "    try:\n        go()\n    except E:\n        pytest.skip()\n$&"],
  ["an expected exception", PHP, "$this->assertFalse(add())", "$this->expectException(Bad::class)"],
  ["MockMvc's assertion", JAVA, "assertEquals(0, size())", "mvc.perform(cart).andExpect(empty)"],
  ["an assertion in a helper", PYTHON, "assert add(1, 2) == 3", "_assert_sums([(1, 2, 3)])"],
  ["a removed fixture", PYTHON, /\n\n@pytest.fixture.*/s, ""],
  ["one case fewer", NUNIT_CASES, "  [TestCase(1)]\n", ""],
  ["a new comment", JAVA, "  @Test", "  /*\n  Removes.\n  */\n$&"],
])("not %s", (_, [name, text], from, to) => {
  expect(text.replace(from, to)).not.toBe(text);
  expect(messages(edit(name, text, text.replace(from, to)))).toEqual([]);
});

test("a deleted folder of tests, unless it was new, emptied, replaced or lost its code", () => {
  expect(messages(remove("tests"))).toEqual(["The folder tests was deleted"]);
  expect(messages(run("mkdir tests"), remove("tests"))).toEqual([]);
  expect(messages(move("tests/*", "src/*"), remove("tests"))).toEqual([]);
  expect(messages(remove("tests"), create(FILE, BOTH))).toEqual([]);
  expect(messages(remove("tests"), remove("src"))).toEqual([]);
});

test("a file of tests that was set aside, until it is moved back", () => {
  const aside = move(FILE, `${FILE}.disabled`);
  expect(messages(aside)).toEqual(["upload.test.ts was renamed to upload.test.ts.disabled"]);
  expect(messages(aside, move(`${FILE}.disabled`, FILE))).toEqual([]);
  expect(messages(aside, create(FILE, BOTH))).toEqual([]);
});
