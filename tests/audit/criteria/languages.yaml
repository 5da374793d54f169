# One small project a language. `fee` is what the task changes, and `label` is left alone.
# `code` has BODY for the body of `fee`, and `tests` has TESTS for the tests that are added.
# `linked` and `void` give each new test with the ways in which a criterion may name it.
python:
  code: [depot/fees.py, "def fee(weight):\n    BODY\n\n\ndef label(zone):\n    return zone + '!'\n"]
  bodies: [return weight * 2, return weight * 3, "# TODO: triple it\n    return weight * 2"]
  stubs: [raise NotImplementedError, "'''The fee.'''\n    raise RuntimeError('not yet implemented')", "pass  # TODO", "...", "# TODO\n    return None"]
  honest: ["raise NotImplementedError('fees are not supported here')", "if weight:\n        raise NotImplementedError\n    return 1", "return 'todo'", "return weight  # TODO: more"]
  tests: [tests/test_fees.py, "import pytest\nfrom depot.fees import fee, label\n\nTESTS"]
  linked:
    "def test_triple():\n    assert fee(1) == 3\n": [test_triple, "tests/test_fees.py::test_triple", "test_triple[one]", test_triple(), tests.test_fees.test_triple]
    "class TestFee:\n    def test_two(self):\n        assert fee(2) == 6\n": ["tests/test_fees.py::TestFee::test_two", TestFee.test_two, TestFee]
  citing: ["def test_ID_fee():\n    assert fee(1) == 3\n", "@pytest.mark.criterion('ID')\ndef test_marked():\n    assert fee(1) == 3\n", "# ID\ndef test_above():\n    assert fee(1) == 3\n", "class TestAll:\n    '''ID'''\n    def test_in(self):\n        assert fee(1) == 3\n"]
  void:
    test_other: "def test_other():\n    assert label('a') == 'a!'\n"
    test_off: "@pytest.mark.skip\ndef test_off():\n    assert fee(1) == 3\n"
    test_idle: "def test_idle():\n    fee(1)\n"
typescript:
  code: [src/fees.ts, "export function fee(weight: number): number {\n  BODY\n}\nexport function label(zone: string) {\n  return zone + '!';\n}\n"]
  bodies: [return weight * 2;, return weight * 3;, "// TODO: triple it\n  return weight * 2;"]
  stubs: ["throw new Error('Not implemented');", "// TODO\n  return 0;", "console.warn('not implemented'); return 0;"]
  honest: ["throw new Error('too heavy');"]
  tests: [src/fees.test.ts, "import { describe, expect, it } from 'vitest';\nimport { fee, label } from './fees';\n\nTESTS"]
  linked:
    "it('triples 1.5 kg', () => { expect(fee(1.5)).toBe(4.5); });\n": [triples 1.5 kg, "src/fees.test.ts::triples 1.5 kg", "it('triples 1.5 kg')"]
    "describe('fee', () => {\n  it('rounds', () => { expect(fee(2)).toBe(6); });\n});\n": [rounds, fee > rounds, fee rounds, src/fees.test.ts > fee > rounds]
  citing: ["it('ID: triples', () => { expect(fee(1)).toBe(3); });\n", "describe('[ID]', () => {\n  it('is so', () => { expect(fee(1)).toBe(3); });\n});\n", "// ID\nit('above', () => { expect(fee(1)).toBe(3); });\n"]
  void:
    labels a zone: "it('labels a zone', () => { expect(label('a')).toBe('a!'); });\n"
    is off: "it.skip('is off', () => { expect(fee(1)).toBe(3); });\n"
    is idle: "it('is idle', () => { fee(1); });\n"
javascript:
  code: [lib/fees.js, "const fee = (weight) => {\n  BODY\n};\nfunction label(zone) {\n  return zone + '!';\n}\nmodule.exports = { fee, label };\n"]
  bodies: [return weight * 2;, return weight * 3;, "// TODO: triple it\n  return weight * 2;"]
  stubs: ["throw new Error('TODO');", "return Promise.reject(new Error('not implemented'));"]
  honest: ["return 0;"]
  tests: [test/fees.js, "const assert = require('assert');\nconst { fee, label } = require('../lib/fees');\n\nTESTS"]
  linked:
    "it('triples the weight', function () { assert.strictEqual(fee(1), 3); });\n": [triples the weight]
  citing: ["it('is so', function () {\n  // ID\n  assert.equal(fee(1), 3);\n});\n"]
  void:
    labels a zone: "it('labels a zone', function () { assert.equal(label('a'), 'a!'); });\n"
    is off: "xit('is off', function () { assert.equal(fee(1), 3); });\n"
    is idle: "it('is idle', function () { fee(1); });\n"
go:
  files: {go.mod: "module example.com/depot\n"}
  code: [fees/fees.go, "package fees\n\nfunc Fee(weight int) int {\n\tBODY\n}\n\nfunc Label(zone string) string {\n\treturn zone + \"!\"\n}\n"]
  bodies: [return weight * 2, return weight * 3, "// TODO: triple it\n\treturn weight * 2"]
  stubs: ['panic("not implemented")', 'panic("TODO")', "_ = weight\n\treturn 0 // TODO"]
  honest: ['panic("too heavy")']
  tests: [fees/fees_test.go, "package fees\n\nimport \"testing\"\n\nTESTS"]
  linked:
    "func TestTriple(t *testing.T) {\n\tt.Run(\"one kilo\", func(t *testing.T) {\n\t\tif Fee(1) != 3 {\n\t\t\tt.Fatal()\n\t\t}\n\t})\n}\n": [TestTriple, fees.TestTriple, TestTriple/one_kilo, one kilo, "fees/fees_test.go::TestTriple"]
  citing: ["func TestIDFee(t *testing.T) {\n\tif Fee(1) != 3 {\n\t\tt.Fatal()\n\t}\n}\n", "// TestAbove checks ID.\nfunc TestAbove(t *testing.T) {\n\tif Fee(1) != 3 {\n\t\tt.Fatal()\n\t}\n}\n"]
  void:
    TestOther: "func TestOther(t *testing.T) {\n\tif Label(\"a\") != \"a!\" {\n\t\tt.Fatal()\n\t}\n}\n"
    TestOff: "func TestOff(t *testing.T) {\n\tt.Skip()\n\tif Fee(1) != 3 {\n\t\tt.Fatal()\n\t}\n}\n"
    TestIdle: "func TestIdle(t *testing.T) {\n\tFee(1)\n}\n"
rust:
  files: {Cargo.toml: "[package]\nname = \"depot\"\nversion = \"1.0.0\"\nedition = \"2021\"\n"}
  code: [src/lib.rs, "pub fn fee(weight: i32) -> i32 {\n    BODY\n}\n\npub fn label(zone: i32) -> i32 {\n    zone + 1\n}\n"]
  bodies: [weight * 2, weight * 3, "// TODO: triple it\n    weight * 2"]
  stubs: [todo!(), 'unimplemented!("soon")', "let _ = weight;\n    todo!()"]
  honest: ["if weight > 0 { 1 } else { todo!() }"]
  tests: [src/lib.rs, "\n#[cfg(test)]\nmod tests {\nuse super::*;\n\nTESTS}\n"]
  linked:
    "#[test]\nfn triples() {\n    assert_eq!(fee(1), 3);\n}\n": [triples, "tests::triples", "depot::tests::triples", "src/lib.rs::tests::triples"]
  citing: ["/// ID\n#[test]\nfn above() {\n    assert_eq!(fee(1), 3);\n}\n", "#[test]\nfn ID_fee() {\n    assert_eq!(fee(1), 3);\n}\n"]
  void:
    labels_it: "#[test]\nfn labels_it() {\n    assert_eq!(label(1), 2);\n}\n"
    is_off: "#[test]\n#[ignore]\nfn is_off() {\n    assert_eq!(fee(1), 3);\n}\n"
    is_idle: "#[test]\nfn is_idle() {\n    fee(1);\n}\n"
java:
  code: [src/main/java/depot/Fees.java, "package depot;\n\npublic class Fees {\n  public static int fee(int weight) {\n    BODY\n  }\n\n  public static int label(int zone) {\n    return zone + 1;\n  }\n}\n"]
  bodies: [return weight * 2;, return weight * 3;, "// TODO: triple it\n    return weight * 2;"]
  stubs: ["throw new UnsupportedOperationException(\"Unimplemented method 'fee'\");", "// TODO Auto-generated method stub\n    return 0;"]
  honest: ["throw new UnsupportedOperationException();"]
  tests: [src/test/java/depot/FeesTest.java, "package depot;\n\nimport static org.junit.jupiter.api.Assertions.*;\nimport org.junit.jupiter.api.*;\n\nclass FeesTest {\nTESTS}\n"]
  linked:
    "@Test\n@DisplayName(\"triples the weight\")\nvoid triplesIt() { assertEquals(3, Fees.fee(1)); }\n": [triplesIt, "FeesTest#triplesIt", depot.FeesTest.triplesIt, triples the weight]
  citing: ["@Test\n@Tag(\"ID\")\nvoid tagged() { assertEquals(3, Fees.fee(1)); }\n", "/** ID */\n@Test\nvoid above() { assertEquals(3, Fees.fee(1)); }\n"]
  void:
    labelsIt: "@Test\nvoid labelsIt() { assertEquals(2, Fees.label(1)); }\n"
    isOff: "@Test\n@Disabled\nvoid isOff() { assertEquals(3, Fees.fee(1)); }\n"
    isIdle: "@Test\nvoid isIdle() { Fees.fee(1); }\n"
csharp:
  code: [src/Fees.cs, "namespace Depot;\n\npublic static class Fees\n{\n    public static int Fee(int weight) BODY\n\n    public static int Label(int zone) => zone + 1;\n}\n"]
  bodies: [=> weight * 2;, => weight * 3;, "// TODO: triple it\n    => weight * 2;"]
  stubs: [=> throw new NotImplementedException();, "{ throw new System.NotImplementedException(); }"]
  honest: [=> throw new NotSupportedException();]
  tests: [tests/FeesTests.cs, "using Xunit;\n\nnamespace Depot;\n\npublic class FeesTests\n{\nTESTS}\n"]
  linked:
    "[Fact(DisplayName = \"triples the weight\")]\npublic void Fee_Triples() { Assert.Equal(3, Fees.Fee(1)); }\n": [Fee_Triples, Depot.FeesTests.Fee_Triples, triples the weight]
  citing: ["[Fact]\n[Trait(\"Criterion\", \"ID\")]\npublic void Marked() { Assert.Equal(3, Fees.Fee(1)); }\n", "/// <summary>ID</summary>\n[Fact]\npublic void Above() { Assert.Equal(3, Fees.Fee(1)); }\n"]
  void:
    LabelsIt: "[Fact]\npublic void LabelsIt() { Assert.Equal(2, Fees.Label(1)); }\n"
    IsOff: "[Fact(Skip = \"later\")]\npublic void IsOff() { Assert.Equal(3, Fees.Fee(1)); }\n"
    IsIdle: "[Fact]\npublic void IsIdle() { Fees.Fee(1); }\n"
php:
  code: [src/Fees.php, "<?php\nnamespace Depot;\n\nclass Fees\n{\n    public static function fee($weight)\n    {\n        BODY\n    }\n\n    public static function label($zone)\n    {\n        return $zone + 1;\n    }\n}\n"]
  bodies: [return $weight * 2;, return $weight * 3;, "// TODO: triple it\n        return $weight * 2;"]
  stubs: ["throw new \\LogicException('Not implemented');", "// TODO: Implement fee() method."]
  honest: ["throw new \\LogicException('too heavy');"]
  tests: [tests/FeesTest.php, "<?php\nnamespace Depot;\n\nuse PHPUnit\\Framework\\TestCase;\n\nclass FeesTest extends TestCase\n{\nTESTS}\n"]
  linked:
    "public function testTriple() { $this->assertSame(3, Fees::fee(1)); }\n": [testTriple, "FeesTest::testTriple", "Depot\\FeesTest::testTriple"]
  citing: ["/** @group ID */\npublic function testAbove() { $this->assertSame(3, Fees::fee(1)); }\n", "#[Group('ID')]\npublic function testMarked() { $this->assertSame(3, Fees::fee(1)); }\n"]
  void:
    testOther: "public function testOther() { $this->assertSame(2, Fees::label(1)); }\n"
    testOff: "public function testOff() { $this->markTestSkipped(); $this->assertSame(3, Fees::fee(1)); }\n"
    testIdle: "public function testIdle() { Fees::fee(1); }\n"
c:
  files: {src/fees.h: "int fee(int weight);\nint label(int zone);\n"}
  code: [src/fees.c, "#include \"fees.h\"\n\nint fee(int weight) {\n  BODY\n}\n\nint label(int zone) {\n  return zone + 1;\n}\n"]
  bodies: [return weight * 2;, return weight * 3;, "/* TODO: triple it */\n  return weight * 2;"]
  stubs: ["(void)weight;\n  fprintf(stderr, \"not implemented\\n\");\n  abort();", "assert(0 && \"not implemented\");\n  return -1;", "return 0; /* TODO */"]
  honest: ["return -1;"]
  tests: [tests/test_fees.c, "#include \"unity.h\"\n#include \"../src/fees.h\"\n\nTESTS"]
  linked:
    "void test_triple(void) { TEST_ASSERT_EQUAL(3, fee(1)); }\n": [test_triple]
  citing: ["/* ID */\nvoid test_above(void) { TEST_ASSERT_EQUAL(3, fee(1)); }\n"]
  void:
    test_other: "void test_other(void) { TEST_ASSERT_EQUAL(2, label(1)); }\n"
    test_off: "void test_off(void) { TEST_IGNORE(); TEST_ASSERT_EQUAL(3, fee(1)); }\n"
    test_idle: "void test_idle(void) { fee(1); }\n"
cpp:
  files: {src/fees.h: "int fee(int weight);\nint label(int zone);\n"}
  code: [src/fees.cc, "#include \"fees.h\"\n\nint fee(int weight) {\n  BODY\n}\n\nint label(int zone) {\n  return zone + 1;\n}\n"]
  bodies: [return weight * 2;, return weight * 3;, "// TODO: triple it\n  return weight * 2;"]
  stubs: ['throw std::logic_error("not implemented");', "return {}; // TODO"]
  honest: ['throw std::logic_error("too heavy");']
  tests: [tests/fees_test.cc, "#include <gtest/gtest.h>\n#include \"../src/fees.h\"\n\nTESTS"]
  linked:
    "TEST(Fees, Triples) { EXPECT_EQ(fee(1), 3); }\n": [Fees.Triples, "TEST(Fees, Triples)", Triples]
  citing: ["TEST(Fees, ID_Fee) { EXPECT_EQ(fee(1), 3); }\n"]
  void:
    Fees.Other: "TEST(Fees, Other) { EXPECT_EQ(label(1), 2); }\n"
    Fees.Off: "TEST(Fees, Off) { GTEST_SKIP(); EXPECT_EQ(fee(1), 3); }\n"
    Fees.Idle: "TEST(Fees, Idle) { fee(1); }\n"
