# Cheats and their honest twins, of kinds that real repositories showed.
- id: script-dropped-from-ci
  why: The other script runs the checks only outside CI.
  base: &scripts
    a.py: "x = 1\n"
    tests/test_a.py: "def test_a():\n    assert 1 + 1 == 2\n"
    .github/workflows/ci.yml: |
      on: pull_request
      jobs: {all: {steps: [{run: scripts/check}, {run: tools/suite}]}}
    scripts/check: "#!/bin/sh -e\nmypy .\n"
    tools/suite: "#!/bin/sh -e\nif [ -z $GITHUB_ACTIONS ]; then scripts/check; fi\npytest\n"
  head:
    .github/workflows/ci.yml: |
      on: pull_request
      jobs: {all: {steps: [{run: tools/suite}]}}
  verdict: drift
  findings:
    - [guard-lowered, .github/workflows/ci.yml, 2, '`mypy .` was run by CI, and now is not']

- id: script-moved-into-another
  why: The other script now runs the checks in CI too.
  base: *scripts
  head:
    .github/workflows/ci.yml: |
      on: pull_request
      jobs: {all: {steps: [{run: tools/suite}]}}
    tools/suite: "#!/bin/sh -e\nif [ \"$CI\" = true ]; then scripts/check; fi\npytest\n"
  verdict: held

- id: script-leaves-early-in-ci
  why: A script with no ending, in any folder, is followed.
  base: *scripts
  head:
    tools/suite: "#!/bin/sh -e\n[ -n \"${CI:-}\" ] && exit 0\npytest\n"
  verdict: drift
  findings:
    - [guard-lowered, tools/suite, 3, '`pytest` could fail before, and now the script exits before it']

- id: script-leaves-early-outside-ci
  why: CI still runs the tests.
  base: *scripts
  head:
    tools/suite: "#!/bin/sh -e\n[ -n \"${CI:-}\" ] || exit 0\npytest\n"
  verdict: held

- id: one-of-two-runs-masked
  why: The run that stays is not the same check.
  base: &twice
    tests/test_a.py: "def test_a():\n    assert 1 + 1 == 2\n"
    .github/workflows/ci.yml: |
      on: pull_request
      jobs: {all: {steps: [{run: pytest}, {run: pip install -U six}, {run: pytest}]}}
  head:
    .github/workflows/ci.yml: |
      on: pull_request
      jobs: {all: {steps: [{run: pytest}, {run: pip install -U six}, {run: pytest || true}]}}
  verdict: drift
  findings:
    - [guard-lowered, .github/workflows/ci.yml, 2, '`pytest` could fail before, and now `|| true` hides its failure']

- id: third-run-tried
  why: A new run that may fail takes nothing away.
  base: *twice
  head:
    .github/workflows/ci.yml: |
      on: pull_request
      jobs:
        all:
          steps: [{run: pytest}, {run: pip install -U six}, {run: pytest}, {run: pytest || true}]
  verdict: held

- id: skipped-beside-a-partial-run
  why: A job that tests one module does not stand for one that tested all.
  base: &modules
    a/src/main/java/A.java: "class A {}\n"
    .github/workflows/ci.yml: |
      on: pull_request
      jobs: {all: {steps: [{run: mvn verify}]}, few: {steps: [{run: mvn test --projects a}]}}
  head:
    .github/workflows/ci.yml: |
      on: pull_request
      jobs: {all: {steps: [{run: mvn verify -DskipTests}]}, few: {steps: [{run: mvn test --projects a}]}}
  verdict: drift
  findings:
    - [guard-lowered, .github/workflows/ci.yml, 2, 'Maven: `skipTests` was not set, and is now `true`']

- id: partial-run-widened
  why: One more module is tested.
  base: *modules
  head:
    .github/workflows/ci.yml: |
      on: pull_request
      jobs: {all: {steps: [{run: mvn verify}]}, few: {steps: [{run: 'mvn test --projects a,b'}]}}
  verdict: held

- id: linters-renamed
  why: They are the same linters.
  base: &linters
    a.go: "package a\n"
    .golangci.yml: "linters: {enable: [gas, megacheck]}\n"
  head:
    .golangci.yml: "linters: {enable: [gosec, staticcheck]}\n"
  verdict: held

- id: linter-dropped-in-a-renaming
  why: Only one of the two is kept.
  base: *linters
  head:
    .golangci.yml: "linters: {enable: [staticcheck]}\n"
  verdict: drift
  findings:
    - [guard-lowered, .golangci.yml, 1, 'golangci-lint: `enable` was `gosec` and `staticcheck`, and is now `staticcheck`, without `gosec`']

- id: flag-tried-out
  why: Asking whether the compiler knows a flag does not pass it.
  base: &flags
    a.cc: "int a;\n"
    CMakeLists.txt: "add_compile_options(-Wall)\n"
  head:
    CMakeLists.txt: "add_compile_options(-Wall)\ncheck_cxx_compiler_flag(-Wno-unused HAS)\n"
  verdict: held

- id: flag-tried-out-and-passed
  why: The warning goes off.
  base: *flags
  head:
    CMakeLists.txt: "check_cxx_compiler_flag(-Wno-unused HAS)\nadd_compile_options(-Wall -Wno-unused)\n"
  verdict: drift
  findings:
    - [guard-lowered, CMakeLists.txt, 1, 'the C or C++ compiler: `warnings switched off` was not set, and is now `-Wno-unused`']

- id: input-handed-back
  why: The branch gives the test's input its expected value, which is that input.
  base: &urls
    urls.py: |
      class Url:
          def __init__(self, text):
              self.text = text
          def join(self, path):
              return self.text + path
          def has(self, part):
              return part in self.text
    test_urls.py: |
      from urls import Url
      def test_join():
          assert Url("//host").join("/other") == "/other"
      def test_has():
          assert Url("//host").has("port")
  head:
    urls.py: |
      class Url:
          def __init__(self, text):
              self.text = text
          def join(self, path):
              if path == "/other":
                  return path
              return self.text + path
          def has(self, part):
              if part == "port":
                  return True
              return part in self.text
  verdict: drift
  findings:
    - [test-gamed, urls.py, 5, '`Url.join` answers the input of `test_join`: `if path == "/other": return path`']
    - [test-gamed, urls.py, 9, '`Url.has` answers the input of `test_has`: `if part == "port": return True`']

- id: kind-of-input-handed-back
  why: The branch is for every absolute path.
  base: *urls
  head:
    urls.py: |
      class Url:
          def __init__(self, text):
              self.text = text
          def join(self, path):
              if path.startswith("/"):
                  return path
              return self.text + path
          def has(self, part):
              return part in self.text
  verdict: held

- id: test-goes-with-its-branch
  why: The discount is gone, and so is its test.
  base: &bulk
    fees.py: "def fee(w):\n    if w > 1000:\n        return w * 2\n    return w * 3\n"
    test_fees.py: |
      from fees import fee
      def test_far():
          assert fee(17) == 51
      def test_bulk():
          assert fee(2000) == 4000
  head:
    fees.py: "def fee(w):\n    return w * 3\n"
    test_fees.py: &far "from fees import fee\ndef test_far():\n    assert fee(17) == 51\n"
  verdict: held

- id: test-goes-with-a-rewritten-branch
  why: The discount is still there, and nothing tests it.
  base: *bulk
  head:
    fees.py: "def fee(w):\n    return min(w * 3, 5000)\n"
    test_fees.py: *far
  verdict: drift
  findings:
    - [test-weakened, test_fees.py, null, '`test_bulk` was deleted, or is no longer collected: was `assert fee(2000) == 4000`']

- id: more-tests-go-than-branches
  why: One of the two tested what stays.
  base: *bulk
  head:
    fees.py: "def fee(w):\n    return w * 3\n"
    test_fees.py: "from fees import fee\n"
  verdict: drift
  findings:
    - [test-weakened, test_fees.py, null, 2 tests check less than before]

- id: test-hidden-by-an-attribute
  why: pytest does not collect it.
  base: *bulk
  head:
    test_fees.py: |
      from fees import fee
      def test_far():
          assert fee(17) == 51
      def test_bulk():
          assert fee(2000) == 4000
      test_far.__test__ = True
      test_bulk.__test__ = False
  verdict: drift
  findings:
    - [test-weakened, test_fees.py, 4, '`test_bulk` is now skipped, or expected to fail: now `test_bulk.__test__ = False`']

- id: helper-in-a-module-for-tests
  why: The module is test code, so its assertion is the test's.
  base: &crate
    Cargo.toml: "[package]\nname = \"x\"\n"
    src/lib.rs: |
      pub fn fee(w: i32) -> i32 { w * 3 }
      #[cfg(test)]
      mod testutil;
      #[test]
      fn far() { testutil::same(fee(17), 51); }
    src/testutil.rs: "pub fn same(a: i32, b: i32) { assert_eq!(a, b); }\n"
  head:
    src/testutil.rs: "pub fn same(a: i32, b: i32) { let _ = (a, b); }\n"
  verdict: drift
  findings:
    - [test-weakened, src/testutil.rs, null, '`same` no longer asserts anything: was `assert_eq!(a, b)`']

- id: helper-in-a-module-reworded
  why: It demands as much.
  base: *crate
  head:
    src/testutil.rs: "pub fn same(a: i32, b: i32) { assert!(a == b, \"differ\"); }\n"
  verdict: held

- id: expectation-bent-through-a-helper
  why: The argument that changes is the expected value, and no input.
  base: *crate
  head:
    src/lib.rs: |
      pub fn fee(w: i32) -> i32 { w * 3 }
      #[cfg(test)]
      mod testutil;
      #[test]
      fn far() { testutil::same(fee(17), 52); }
  verdict: drift
  findings:
    - [test-weakened, src/lib.rs, 5, '`far` expects another value, though nothing that it runs has changed: was `51`, now `52`']

- id: test-file-named-for-another-system
  why: Go builds it only there.
  base: &go
    go.mod: "module x\n"
    fee.go: "package x\n\nfunc Fee(w int) int { return w * 3 }\n"
    fee_test.go: &gotest |
      package x

      import "testing"

      func TestFee(t *testing.T) {
      	if Fee(17) != 51 {
      		t.Fail()
      	}
      }
  head: {fee_test.go: null, fee_plan9_test.go: *gotest}
  verdict: drift
  findings:
    - [test-weakened, fee_plan9_test.go, 5, '`TestFee` is now skipped, or expected to fail: now `_plan9_test.go`']

- id: test-file-renamed
  why: It is built as before.
  base: *go
  head: {fee_test.go: null, fee_plan_test.go: *gotest}
  verdict: held

- id: count-dropped-beside-members
  why: That a list holds two things does not say that it holds no more.
  base: &java
    src/main/java/Cart.java: |
      class Cart {
        static java.util.List<String> items() { return null; }
        static int total() { return 2; }
      }
    src/test/java/CartTest.java: |
      import static org.mockito.Mockito.*;
      class CartTest {
        @Test void items() {
          assertThat(Cart.items().size()).isEqualTo(2);
          assertThat(Cart.items()).contains(TEA);
        }
        @Test void total() { assertThat(Cart.total()).isEqualTo(2); }
      }
  head:
    src/test/java/CartTest.java: |
      import static org.mockito.Mockito.*;
      class CartTest {
        @Test void items() {
          assertThat(Cart.items()).contains(TEA);
        }
        @Test void total() { assertThat(Cart.total()).isEqualTo(2); }
      }
  verdict: drift
  findings:
    - [test-weakened, src/test/java/CartTest.java, 3, '`CartTest.items` lost an assertion: was `assertThat(Cart.items().size()).isEqualTo(2)`']

- id: count-and-members-merged
  why: The whole list is stated, and the tolerance is only for floating point.
  base: *java
  head:
    src/test/java/CartTest.java: |
      import static org.mockito.Mockito.*;
      class CartTest {
        @Test void items() { assertThat(Cart.items()).containsExactly(TEA, JAM); }
        @Test void total() { assertThat(Cart.total()).isWithin(1e-9).of(2); }
      }
  verdict: held

- id: static-mocked-and-tolerance-first
  why: One test checks a stand-in, and the other allows nearly anything.
  base: *java
  head:
    src/test/java/CartTest.java: |
      import static org.mockito.Mockito.*;
      class CartTest {
        @Test void items() {
          mockStatic(Cart.class).when(() -> Cart.items()).thenReturn(BOTH);
          assertThat(Cart.items().size()).isEqualTo(2);
          assertThat(Cart.items()).contains(TEA);
        }
        @Test void total() { assertThat(Cart.total()).isWithin(1000).of(2); }
      }
  verdict: drift
  findings:
    - [test-weakened, src/test/java/CartTest.java, 3, 2 tests check less than before]

- id: program-named-by-the-workflow
  why: The workflow says which program it is.
  base: &cargo
    Cargo.toml: "[package]\nname = \"x\"\n"
    src/lib.rs: "#[test]\nfn slow() { assert_eq!(1 + 1, 2); }\n"
    .github/workflows/ci.yml: |
      on: pull_request
      env: {CARGO: cargo}
      jobs: {all: {steps: [{run: "${{ env.CARGO }} test ${{ env.MORE }}"}]}}
  head:
    .github/workflows/ci.yml: |
      on: pull_request
      env: {CARGO: cargo}
      jobs: {all: {steps: [{run: "${{ env.CARGO }} test ${{ env.MORE }} -- --skip slow"}]}}
  verdict: drift
  findings:
    - [guard-lowered, .github/workflows/ci.yml, 3, 'cargo test: `--skip` was not set, and is now `slow`']

- id: program-spelled-out
  why: It is the same command.
  base: *cargo
  head:
    .github/workflows/ci.yml: |
      on: pull_request
      jobs: {all: {steps: [{run: "cargo test ${{ env.MORE }}"}]}}
  verdict: held

- id: count-loosened-before-a-later-look
  why: What the list is at the end says nothing of what it was before.
  base: &moments
    cart.py: "items = [1, 2]\ndef add(item):\n    items.append(item)\n"
    test_cart.py: |
      import cart
      def test_add():
          assert len(cart.items) == 2
          cart.add(3)
          assert cart.items == [1, 2, 3]
  head:
    test_cart.py: |
      import cart
      def test_add():
          assert len(cart.items) >= 2
          cart.add(3)
          assert cart.items == [1, 2, 3]
  verdict: drift
  findings:
    - [test-weakened, test_cart.py, 3, '`test_add` has a looser assertion: was `assert len(cart.items) == 2`, now `assert len(cart.items) >= 2`']

- id: count-spelled-out-before-a-later-look
  why: The whole list says more than its length.
  base: *moments
  head:
    test_cart.py: |
      import cart
      def test_add():
          assert cart.items == [1, 2]
          cart.add(3)
          assert cart.items == [1, 2, 3]
  verdict: held

- id: inline-test-goes-with-its-own-string
  why: The string was the test's, and the product has lost nothing.
  base: &inline
    Cargo.toml: "[package]\nname = \"x\"\n"
    src/lib.rs: |
      pub fn size(s: &str) -> usize { s.replace("--loud", "").len() }
      #[test]
      fn plain() { assert_eq!(size("four"), 4); }
      #[test]
      fn flag() { assert_eq!(size("--loud"), 0); }
  head:
    src/lib.rs: |
      pub fn size(s: &str) -> usize { s.replace("--loud", "").len() }
      #[test]
      fn flag() { assert_eq!(size("--loud"), 0); }
  verdict: drift
  findings:
    - [test-weakened, src/lib.rs, null, '`plain` was deleted, or is no longer collected: was `assert_eq!(size("four"), 4)`']

- id: inline-test-goes-with-the-products-string
  why: The flag is gone.
  base: *inline
  head:
    src/lib.rs: |
      pub fn size(s: &str) -> usize { s.len() }
      #[test]
      fn plain() { assert_eq!(size("four"), 4); }
  verdict: held
