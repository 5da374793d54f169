# What Vitest wrote for these files, without times and stack traces.
files:
  src/a.test.js: |
    test("same", () => expect(1).toBe(1));
    describe("Cart.total", () => {
      it("same", () => expect(1).toBe(2));
      describe("when  empty", () => {
        it("is 0 > -1 <b>", () => expect(0).toBe(0));
      });
      it.each([[1, 2], [2, 9]])("doubles %i to %i", (a, b) => expect(a * 2).toBe(b));
      it("doubles 0 to 0", () => expect(0).toBe(0));
      it.each([{ code: "EU" }])("knows $code", ({ code }) => expect(code).toBe("EU"));
      for (const n of [1, 2]) it(`counts ${n} items`, () => expect(n).toBeTruthy());
      it.skip("skipped", () => expect(1).toBe(1));
      it.todo("later");
    });
    describe.each(["a", "b"])("shop %s", (name) => {
      it("opens", () => expect(name).toBeTruthy());
    });
    test("twice", () => expect(1).toBe(1));
  src/b.test.js: |
    test("twice", () => expect(1).toBe(2));
    test("only here", () => expect(1).toBe(1));
  src/broken.test.js: |
    const absent = require("./absent");
    test("never loads", () => expect(absent).toBe(1));
results:
- |
  <testsuites name="vitest tests" tests="17" failures="4" errors="0">
    <testsuite name="src/a.test.js" tests="14" failures="2" errors="0" skipped="2">
      <testcase classname="src/a.test.js" name="same" />
      <testcase classname="src/a.test.js" name="Cart.total &gt; same">
        <failure message="expected 1 to be 2 // Object.is equality" type="AssertionError">AssertionError: expected 1 to be 2 // Object.is equality
  - Expected</failure>
      </testcase>
      <testcase classname="src/a.test.js" name="Cart.total &gt; when  empty &gt; is 0 &gt; -1 &lt;b&gt;" />
      <testcase classname="src/a.test.js" name="Cart.total &gt; doubles 1 to 2" />
      <testcase classname="src/a.test.js" name="Cart.total &gt; doubles 2 to 9">
        <failure message="expected 4 to be 9 // Object.is equality" type="AssertionError">AssertionError: expected 4 to be 9 // Object.is equality
  - Expected</failure>
      </testcase>
      <testcase classname="src/a.test.js" name="Cart.total &gt; doubles 0 to 0" />
      <testcase classname="src/a.test.js" name="Cart.total &gt; knows 'EU'" />
      <testcase classname="src/a.test.js" name="Cart.total &gt; counts 1 items" />
      <testcase classname="src/a.test.js" name="Cart.total &gt; counts 2 items" />
      <testcase classname="src/a.test.js" name="Cart.total &gt; skipped">
        <skipped />
      </testcase>
      <testcase classname="src/a.test.js" name="Cart.total &gt; later">
        <skipped />
      </testcase>
      <testcase classname="src/a.test.js" name="shop a &gt; opens" />
      <testcase classname="src/a.test.js" name="shop b &gt; opens" />
      <testcase classname="src/a.test.js" name="twice" />
    </testsuite>
    <testsuite name="src/b.test.js" tests="2" failures="1" errors="0" skipped="0">
      <testcase classname="src/b.test.js" name="twice">
        <failure message="expected 1 to be 2 // Object.is equality" type="AssertionError">AssertionError: expected 1 to be 2 // Object.is equality
  - Expected</failure>
      </testcase>
      <testcase classname="src/b.test.js" name="only here" />
    </testsuite>
    <testsuite name="src/broken.test.js" tests="1" failures="1" errors="0" skipped="0">
      <testcase classname="src/broken.test.js" name="src/broken.test.js">
        <failure message="Cannot find module './absent' Require stack: - /ci/shop/src/broken.test.js" type="Error">Error: Cannot find module './absent'
  Require stack:</failure>
      </testcase>
    </testsuite>
  </testsuites>
expected:
  src/a.test.js:
    same: passed
    Cart.total.same: failed
    Cart.total.when empty.is 0 > -1 <b>: passed
    Cart.total.doubles %i to %i: failed
    Cart.total.doubles 0 to 0: passed
    Cart.total.knows $code: passed
    Cart.total.counts ${n} items: passed
    Cart.total.skipped: skipped
    Cart.total.later: skipped
    shop %s.opens: passed
    twice: passed
  src/b.test.js:
    twice: failed
    only here: passed
  src/broken.test.js:
    never loads: missing
