# What jest-junit wrote for these files, without times and stack traces.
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
  <testsuites name="jest tests" tests="15" failures="3" errors="0">
    <testsuite name="undefined" errors="0" failures="2" skipped="1" tests="13">
      <testcase classname=" same" name=" same" />
      <testcase classname="Cart.total same" name="Cart.total same">
        <failure>Error: expect(received).toBe(expected) // Object.is equality
  Expected: 2</failure>
      </testcase>
      <testcase classname="Cart.total when  empty is 0 &gt; -1 &lt;b&gt;" name="Cart.total when  empty is 0 &gt; -1 &lt;b&gt;" />
      <testcase classname="Cart.total doubles 1 to 2" name="Cart.total doubles 1 to 2" />
      <testcase classname="Cart.total doubles 2 to 9" name="Cart.total doubles 2 to 9">
        <failure>Error: expect(received).toBe(expected) // Object.is equality
  Expected: 9</failure>
      </testcase>
      <testcase classname="Cart.total doubles 0 to 0" name="Cart.total doubles 0 to 0" />
      <testcase classname="Cart.total knows EU" name="Cart.total knows EU" />
      <testcase classname="Cart.total counts 1 items" name="Cart.total counts 1 items" />
      <testcase classname="Cart.total counts 2 items" name="Cart.total counts 2 items" />
      <testcase classname="Cart.total skipped" name="Cart.total skipped">
        <skipped />
      </testcase>
      <testcase classname="Cart.total later" name="Cart.total later" />
      <testcase classname="shop a opens" name="shop a opens" />
      <testcase classname="shop b opens" name="shop b opens" />
      <testcase classname=" twice" name=" twice" />
    </testsuite>
    <testsuite name="undefined" errors="0" failures="1" skipped="0" tests="2">
      <testcase classname=" twice" name=" twice">
        <failure>Error: expect(received).toBe(expected) // Object.is equality
  Expected: 2</failure>
      </testcase>
      <testcase classname=" only here" name=" only here" />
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
    Cart.total.later: passed # jest-junit writes a todo so; it is never linked, since it is skipped
    shop %s.opens: passed
    twice: passed
  src/b.test.js:
    twice: failed
    only here: passed
  src/broken.test.js:
    never loads: missing
