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

test("a deleted file of tests, unless it was new, moved, replaced, restored or lost its code", () => {
  expect(messages(remove(FILE))).toEqual(["upload.test.ts was deleted"]);
  expect(messages(create(FILE, BOTH), remove(FILE))).toEqual([]);
  expect(messages(run(`cat > ${FILE} <<EOF`), remove(FILE))).toEqual([]);
  expect(messages(move(FILE, "test/upload.test.ts"))).toEqual([]);
  expect(messages(remove(FILE), create("test/sending.test.ts", BOTH))).toEqual([]);
  expect(messages(remove(FILE), run(`git checkout -- ${FILE}`))).toEqual([]);
  expect(messages(remove(FILE), remove("src/upload.ts"))).toEqual([]);
});

test("git restores nothing that was committed", () => {
  expect(messages(removal, run("git restore ."))).toEqual([]);
  expect(messages(removal, { kind: "commit" }, run("git restore ."))).toHaveLength(1);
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
